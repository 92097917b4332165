// Installs and builds what is missing or out of date, so that a fresh clone needs no other step.
// It is also the package's `prepare` step, which npm runs as it installs or packs: then it only builds.
import { execSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

function run(command, doing) {
  console.error(doing);
  execSync(command, { stdio: ['ignore', process.stderr, process.stderr] });
}

const changed = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (!process.argv.includes('--no-install')) {
  if (changed('node_modules/.package-lock.json') === 0)
    run('npm ci --no-fund', 'Installing. This takes a few minutes, once.');
  else if (changed('package-lock.json') > changed('node_modules/.package-lock.json'))
    run('npm install --no-fund', 'Installing what has changed.');
}

const sources = [
  ...readdirSync('.').filter((file) => /\.(html|json|ts)$/.test(file)),
  ...['src', 'assets'].flatMap((folder) => readdirSync(folder, { recursive: true }).map((file) => join(folder, file))),
];
const built = Math.min(...['dist/web/index.html', 'dist/node/cli.js', 'dist/lib/kit/index.js'].map(changed));
if (sources.some((source) => changed(source) > built)) run('npm run --silent build', 'Building.');
