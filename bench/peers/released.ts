import { execFileSync } from 'node:child_process';
import { existsSync, lstatSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';

/** Version 0.1.0, which the frame and `grow` are measured against. */
export const RELEASED = 'e310623';

function run(folder: string, program: string, ...args: string[]): void {
  // The table goes to standard output, so nothing else may.
  execFileSync(program, args, { cwd: folder, stdio: ['ignore', process.stderr, process.stderr] });
}

function build(into: string): void {
  const scratch = mkdtempSync(`${into}-`);
  try {
    try {
      run('.', 'git', 'archive', '--output', join(scratch, 'source.tar'), RELEASED);
    } catch {
      throw new Error(`These rows need commit ${RELEASED} from git. In a shallow clone, run: git fetch --unshallow`);
    }
    run(scratch, 'tar', '-xf', 'source.tar');
    // With its own packages, so that an upgrade of ours counts. A static site needs no compiled SQLite.
    run(scratch, 'npm', 'ci', '--ignore-scripts', '--no-audit', '--no-fund');
    run(scratch, 'npm', 'run', '--silent', 'build');
    // Only a finished build gets the name that later runs look for.
    renameSync(scratch, into);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** The folder of the released commit, built. It is kept among the system's temporary files for later runs. */
export function releasedFolder(): string {
  const { uid } = userInfo();
  const cache = join(tmpdir(), `citykit-bench-${uid}`);
  mkdirSync(cache, { recursive: true, mode: 0o700 });
  // Its code is about to be run. Windows has no such owners, and a temporary folder for each user.
  if (uid >= 0 && lstatSync(cache).uid !== uid) throw new Error(`${cache} belongs to another user.`);
  const folder = join(cache, RELEASED);
  if (!existsSync(join(folder, 'dist/node/cli.js'))) {
    console.error(`Building commit ${RELEASED} in ${folder}. This takes a few minutes, once.`);
    rmSync(folder, { recursive: true, force: true });
    build(folder);
  }
  return folder;
}

/** The released command, able to serve. Its SQLite has no binary for Node 20, so this needs Python and a C++ compiler. */
export function releasedServer(): string {
  const folder = releasedFolder();
  if (!existsSync(join(folder, 'node_modules/better-sqlite3/build/Release/better_sqlite3.node'))) {
    console.error(`Compiling the SQLite of commit ${RELEASED}. This takes a few minutes, once.`);
    run(folder, 'npm', 'rebuild', 'better-sqlite3');
  }
  return join(folder, 'dist/node/cli.js');
}
