// Installs a browser for the tests when there is none.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { findBrowser } from '../tests/support/browser.ts';

if (!findBrowser()) {
  const canUseApt = process.getuid?.() === 0 && existsSync('/usr/bin/apt-get');
  execSync(canUseApt ? 'apt-get update && apt-get install -y chromium' : 'npx playwright-core install chromium', {
    stdio: 'inherit',
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
  });
}
