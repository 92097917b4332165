import { expect, test } from 'vitest';
import { plan } from '../support/plan.ts';
import { visitsTo } from './visit.ts';

const visit = visitsTo(plan`
  =====
  =====
  =====`);

const fragmentOf = (page) => page.evaluate(() => location.hash);

test('the address follows the player, keeps the rest of itself and adds no history', async () => {
  const { page, step } = await visit({ address: '?time=21#from=a%20b&at=9,9,90' });
  const entries = await page.evaluate(() => history.length);
  await page.keyboard.down('KeyW');
  await step(1);
  await expect.poll(() => fragmentOf(page)).toMatch(/^#at=1[12](\.\d)?,9,90&from=a%20b$/);
  expect(await page.evaluate(() => [location.search, history.length])).toEqual(['?time=21', entries]);
});

test('a reload returns to the place and the tilt, also hard against the edge', async () => {
  const { page, step, pose, reload } = await visit.again('#at=9,9,352');
  await page.keyboard.down('KeyW');
  await step(5);
  const before = await pose();
  expect(before.z).toBeLessThan(2);
  await page.evaluate(() => {
    citykit.world.components.Pose.pitch[citykit.world.player] = 31.2;
  });
  await expect.poll(() => fragmentOf(page)).toMatch(/^#at=[\d.]+,[\d.]+,352,31$/);
  await reload();
  expect(await pose()).toMatchObject({
    x: expect.closeTo(before.x, 0.9),
    z: expect.closeTo(before.z, 0.9),
    heading: 352,
    pitch: 31,
  });
});

test('a changed fragment travels; one that is no place, or is off the edge, strands nobody', async () => {
  const { follow, pose } = await visit.again('#at=9,9,0');
  await follow('#at=21,10,180');
  expect(await pose()).toMatchObject({ x: 21, z: 10, heading: 180 });
  await follow('#at=here,%,');
  expect(await pose()).toMatchObject({ x: 21, z: 10, heading: 180 });
  await follow('#at=1e9,-1e9,-90');
  expect(await pose()).toMatchObject({ x: 27, z: 3, heading: 270 });
});

test('the hour and the weather are taken from behind the place, on arrival and as they are typed', async () => {
  const { page, pose, follow } = await visit({ address: '#at=21,10,180?time=21:30&weather=Rain' });
  const sky = () => page.evaluate(() => [citykit.world.sky.fixedHour, citykit.world.sky.fixedWeather]);
  const address = () => page.evaluate(() => location.search + location.hash);
  expect(await sky()).toEqual([21.5, 'rain']);
  expect(await pose()).toMatchObject({ x: 21, z: 10, heading: 180 });

  await follow('#at=9,9,90?time=6');
  expect([await sky(), await address()]).toEqual([[6, 'rain'], '?time=6&weather=Rain#at=9,9,90']);
  await follow('#at=9,9,90?weather=snow');
  expect([await sky(), await address()]).toEqual([[6, 'rain'], '?time=6&weather=Rain#at=9,9,90']);
  expect(await page.locator('.toast').textContent()).toContain('one of clear, mist, rain');
});
