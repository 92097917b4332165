import { expect, onTestFinished, test } from 'vitest';
import { launchBrowser } from '../support/browser.ts';
import { newStorage, serverOn, times, UNLIMITED } from './harness.ts';

test('an operator reviews, hides and switches from the page, on plain HTTP', async () => {
  const { port, token, visitor, anyone, operator } = await serverOn(await newStorage('SQLite'), { args: UNLIMITED });
  const markup = '<img src=x onerror="document.title=1"> example.com';
  await visitor().leave(markup);
  await visitor().leave('A kind word.');
  const spammer = visitor();
  await times(105, (index) => spammer.leave(`cheap watches ${index}`));

  const browser = await launchBrowser(['--host-resolver-rules=MAP classroom.test 127.0.0.1', '--no-proxy-server']);
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 900, height: 600 } });
  page.setDefaultTimeout(120_000);
  const problems = [];
  page.on('pageerror', (error) => problems.push(error)).on('dialog', (dialog) => dialog.accept());
  page.on('console', (message) => /Content.Security/i.test(message.text()) && problems.push(message.text()));
  const press = (name) => page.getByRole('button', { name, exact: true }).first().click();
  const shown = () => page.locator('blockquote').allTextContents();
  const address = `http://classroom.test:${port}/moderate.html`;

  await page.goto(address);
  await page.getByLabel("The operator's token").fill('a guess');
  await press('Open');
  await expect.poll(() => page.getByRole('alert').textContent()).toMatch(/not the operator's token/);

  await page.goto(`${address}#token=${token}`);
  await expect.poll(shown).toEqual([markup]);
  expect([page.url(), await page.evaluate('isSecureContext')]).toEqual([address, false]);
  await press('Show');
  await expect.poll(anyone.texts).toContain(markup);

  await page.reload();
  await press('Visible');
  await press('Older notes');
  await expect.poll(shown).toHaveLength(107);
  await page.getByText('More').first().click();
  await press('Hide all from this visitor');
  await expect.poll(shown).toEqual(['A kind word.', markup]);

  await page.getByLabel('Containing').fill('example');
  await expect.poll(shown).toEqual([markup]);
  await page.getByLabel('Select all').check();
  await press('Hide selected');
  await expect.poll(() => anyone.texts()).toEqual(['A kind word.']);

  await page.getByLabel('Read-only').check();
  await expect.poll(() => operator.get('/api/moderation/switches')).toMatchObject({ readOnly: true });
  expect(problems).toEqual([]);
});
