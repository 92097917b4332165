import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchBrowser } from '../support/browser.ts';

const RATE = 22_050;
const FOOTINGS = ['asphalt', 'stone', 'grass', 'wood'];
/** Seconds in which the levels have glided to where they were sent. */
const SETTLED = 1.5;

let browser;
let page;
beforeAll(async () => {
  const entry = fileURLToPath(new URL('../../src/audio/soundscape.ts', import.meta.url));
  const { outputFiles } = await build({ entryPoints: [entry], bundle: true, write: false, globalName: 'audio' });
  browser = await launchBrowser();
  page = await browser.newPage();
  await page.addScriptTag({ content: outputFiles[0].text });
});
afterAll(() => browser.close());

/** Renders offline, and returns both channels from when the levels have settled. Between `lull`'s seconds, all is still. */
function render({
  ambience = {},
  steps = [],
  stepEvery = 0.5,
  seconds = 2,
  volume = 1,
  rate = RATE,
  hears = false,
  lull = [0, 0],
}) {
  return page.evaluate(
    async ({ ambience, steps, stepEvery, seconds, volume, rate, hears, lull, settled }) => {
      const context = new OfflineAudioContext(2, (settled + seconds) * rate, rate);
      const soundscape = new window.audio.Soundscape(context);
      soundscape.setVolume(volume);
      soundscape.surround(ambience);
      for (const [index, step] of steps.entries()) {
        context.suspend(settled + index * stepEvery).then(() => {
          soundscape.step(step);
          context.resume();
        });
      }
      // The game tells it of the surroundings again and again. No two suspensions may share a moment.
      for (let at = settled + 0.07; hears && at < settled + seconds; at += 0.4) {
        context.suspend(at).then(() => {
          soundscape.surround(at > settled + lull[0] && at < settled + lull[1] ? {} : ambience);
          context.resume();
        });
      }
      const buffer = await context.startRendering();
      return [0, 1].map((channel) => buffer.getChannelData(channel).slice(settled * rate));
    },
    { ambience, steps, stepEvery, seconds, volume, rate, hears, lull, settled: SETTLED },
  );
}

const peak = (samples) => samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
const rms = (samples) => Math.sqrt(samples.reduce((sum, sample) => sum + sample * sample, 0) / samples.length);
const decibels = (samples) => 20 * Math.log10(rms(samples));

/** The frequency of the sine that changes as fast as this sound does: how bright it is. */
function brightness(samples) {
  const slope = rms(samples.slice(1).map((sample, index) => sample - samples[index]));
  return (Math.asin(slope / rms(samples) / 2) * RATE) / Math.PI;
}

/** The amplitude at one frequency. */
function amplitudeAt(samples, hertz) {
  const along = (wave) =>
    samples.reduce((sum, sample, at) => sum + sample * wave((2 * Math.PI * hertz * at) / RATE), 0);
  return (2 * Math.hypot(along(Math.sin), along(Math.cos))) / samples.length;
}

const loudnessBySecond = (samples) =>
  Array.from({ length: samples.length / RATE }, (_, second) =>
    decibels(samples.slice(second * RATE, (second + 1) * RATE)),
  );

const walkOn = async (footing, more = {}) =>
  (await render({ steps: Array(4).fill({ footing, force: 0.45, wet: 0, ...more }) }))[0];

test.each([
  ['hum', 60, 300],
  ['wind', 350, 1000],
  ['water', 500, 2500],
  ['rain', 2000, 6000],
  ['leaves', 3000, 6000],
  ['rolling', 60, 250],
])('the sound of %s is in the background, between %i and %i Hz', async (name, lowest, highest) => {
  const [left] = await render({ ambience: { [name]: 1 }, seconds: 6 });
  expect(brightness(left)).toBeGreaterThan(lowest);
  expect(brightness(left)).toBeLessThan(highest);
  expect(decibels(left)).toBeGreaterThan(-46);
  expect(decibels(left)).toBeLessThan(-24);
});

test('the wind comes in gusts, and the rain is steady', async () => {
  const swing = async (ambience) => {
    const levels = loudnessBySecond((await render({ ambience, seconds: 20 }))[0]);
    return Math.max(...levels) - Math.min(...levels);
  };
  expect(await swing({ wind: 1 })).toBeGreaterThan(8);
  expect(await swing({ rain: 1 })).toBeLessThan(4);
});

test('a sound that has stopped for a while comes back as loud as it was', async () => {
  const [left] = await render({ ambience: { rain: 1 }, seconds: 11, hears: true, lull: [1, 8] });
  const levels = loudnessBySecond(left);
  expect(levels[6]).toBeLessThan(-120);
  expect(Math.abs(levels[10] - levels[0])).toBeLessThan(4);
});

test.each([
  ['gulls', 1000, 3000],
  ['halyards', 1900, 2900],
  ['ropes', 400, 1500],
  ['songbirds', 2600, 4600],
  ['crickets', 3700, 5100],
  ['drips', 600, 1700],
])('%s come now and then, between %i and %i Hz', async (name, lowest, highest) => {
  const [left] = await render({ ambience: { [name]: 1 }, seconds: 12, hears: true });
  expect(brightness(left)).toBeGreaterThan(lowest);
  expect(brightness(left)).toBeLessThan(highest);
  expect(peak(left)).toBeGreaterThan(0.005);
  expect(left.filter((sample) => sample === 0).length).toBeGreaterThan(left.length / 3);
});

test('a step rings on in an alley, and for longer under a vault', async () => {
  const tailIn = async (ambience) => {
    const [left] = await render({ ambience, steps: [{ footing: 'stone', force: 0.5, wet: 0 }] });
    const faint = peak(left) / 100;
    return left.findLastIndex((sample) => Math.abs(sample) > faint) / RATE;
  };
  const [open, alley, vault] = [await tailIn({}), await tailIn({ alley: 1 }), await tailIn({ vault: 1 })];
  expect(alley).toBeGreaterThan(1.5 * open);
  expect(vault).toBeGreaterThan(1.5 * alley);
  expect(vault).toBeLessThan(1.5);
});

test('a sign buzzes in harmonics of 100 Hz, from its own side', async () => {
  const [left, right] = await render({ ambience: { buzz: 1, buzzSide: 0.8 } });
  expect(amplitudeAt(right, 300)).toBeGreaterThan(50 * amplitudeAt(right, 350));
  expect(decibels(right)).toBeGreaterThan(decibels(left) + 10);
});

test('wood booms, stone clicks and grass rustles', async () => {
  const [asphalt, stone, grass, wood] = await Promise.all(FOOTINGS.map((footing) => walkOn(footing)));
  expect(brightness(wood)).toBeLessThan(brightness(asphalt) / 1.5);
  expect(brightness(asphalt)).toBeLessThan(brightness(stone) / 1.2);
  expect(brightness(stone)).toBeLessThan(brightness(grass) / 1.2);
  expect(peak(grass)).toBeLessThan(peak(stone) / 1.5);
});

test.each(FOOTINGS)('a step on %s is heard over the town, and dies away before the next', async (footing) => {
  const [town] = await render({ ambience: { hum: 0.7, wind: 0.4 } });
  const step = (await walkOn(footing)).slice(0, RATE * 0.48);
  expect(peak(step)).toBeGreaterThan(2 * rms(town));
  expect(peak(step.slice(RATE * 0.42))).toBeLessThan(peak(step) / 50);
});

test('a wet street splashes, and running lands harder', async () => {
  const dry = await walkOn('asphalt');
  expect(brightness(await walkOn('asphalt', { wet: 1 }))).toBeGreaterThan(1.3 * brightness(dry));
  expect(decibels(await walkOn('asphalt', { force: 1 }))).toBeGreaterThan(decibels(dry) + 2);
});

test.each([22_050, 48_000])('everything at its loudest never clips, at %i samples a second', async (rate) => {
  const steps = Array.from({ length: 60 }, (_, index) => ({ footing: FOOTINGS[index % 4], force: 1, wet: 1 }));
  const ambience = {
    hum: 1,
    wind: 1,
    rain: 1,
    water: 1,
    buzz: 1,
    buzzSide: 1,
    leaves: 1,
    rolling: 1,
    drips: 1,
    vault: 1,
  };
  const loudest = Math.max(...(await render({ ambience, steps, stepEvery: 0.2, seconds: 12, rate })).map(peak));
  expect(loudest).toBeGreaterThan(0.2);
  expect(loudest).toBeLessThan(0.9);
});

test('at no volume there is no sound', async () => {
  const steps = [{ footing: 'stone', force: 1, wet: 1 }];
  expect((await render({ ambience: { hum: 1, rain: 1 }, steps, volume: 0 })).map(peak)).toEqual([0, 0]);
});
