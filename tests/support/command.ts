import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

/** The built command: `npm test` builds it first. */
const CLI = fileURLToPath(new URL('../../dist/node/cli.js', import.meta.url));

export function citykit(args, options = {}) {
  return spawnSync(process.execPath, [CLI, ...args], { encoding: 'utf8', ...options });
}

/** An empty folder that is removed after the test. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'citykit-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
