// Installs and builds what is missing or out of date, so that a fresh clone needs no other step.
// It is also the package's `prepare` step, which npm runs as it installs or packs: then it only builds.
import { execSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

/** Under NODE_ENV=production npm would leave out the build tools. No package needs a script, and ours is this one. */
const INSTALL_FLAGS = '--include=dev --ignore-scripts --no-fund --no-audit';

function run(command, doing) {
  console.error(doing);
  try {
    execSync(command, { stdio: ['ignore', process.stderr, process.stderr] });
  } catch {
    console.error(`"${command}" failed.`);
    process.exit(1);
  }
}

const changed = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (!process.argv.includes('--no-install')) {
  if (changed('node_modules/.package-lock.json') === 0) run(`npm ci ${INSTALL_FLAGS}`, 'Installing, once.');
  else if (changed('package-lock.json') > changed('node_modules/.package-lock.json'))
    run(`npm install ${INSTALL_FLAGS}`, 'Installing what has changed.');
}

const sources = [
  // A city file that is saved in the checkout is no reason to build.
  ...readdirSync('.').filter((file) => /\.(html|ts)$|^(package|tsconfig).*\.json$/.test(file)),
  ...['src', 'assets', 'scripts/bundling'].flatMap((folder) =>
    readdirSync(folder, { recursive: true }).map((file) => join(folder, file)),
  ),
];
const built = Math.min(...['dist/web/index.html', 'dist/node/cli.js', 'dist/lib/kit/index.d.ts'].map(changed));
if (sources.some((source) => changed(source) > built)) {
  if (changed('node_modules/vite') === 0) run(`npm install ${INSTALL_FLAGS}`, 'Installing the build tools.');
  run('npm run --silent build', 'Building.');
}
