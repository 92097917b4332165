import { mix } from '../city/math.ts';
import { draw } from '../city/random.ts';
import type { Footing } from '../kit/declared.ts';
import type { Footstep } from '../world/sound.ts';
import type { Parts } from './parts.ts';

/** Noise through one resonance: its pitch in hertz, how narrow it is, its gain, and its rise and fall in seconds. */
interface Burst {
  readonly pitch: number;
  readonly Q: number;
  readonly gain: number;
  readonly rise: number;
  readonly fall: number;
}

/** The thud of the weight, and the sound of the surface. */
const GROUNDS: Record<Footing, readonly Burst[]> = {
  asphalt: [
    { pitch: 130, Q: 1.5, gain: 2.4, rise: 0.004, fall: 0.022 },
    { pitch: 900, Q: 0.8, gain: 0.34, rise: 0.005, fall: 0.024 },
  ],
  stone: [
    { pitch: 190, Q: 2, gain: 1.8, rise: 0.002, fall: 0.016 },
    { pitch: 1700, Q: 2, gain: 0.7, rise: 0.001, fall: 0.013 },
  ],
  grass: [
    { pitch: 90, Q: 1.2, gain: 1.2, rise: 0.012, fall: 0.03 },
    { pitch: 3800, Q: 0.9, gain: 0.13, rise: 0.035, fall: 0.055 },
  ],
  wood: [
    { pitch: 150, Q: 7, gain: 5.5, rise: 0.002, fall: 0.045 },
    { pitch: 430, Q: 6, gain: 1.7, rise: 0.002, fall: 0.03 },
  ],
};
const SPLASH: Burst = { pitch: 3000, Q: 1, gain: 0.22, rise: 0.015, fall: 0.05 };
/** The toe comes down after the heel, more softly; at a run, almost with it. */
const TOE = { gain: 0.4, walkingDelay: 0.085, runningDelay: 0.03 };
/** No two steps are alike: the pitch strays by up to this share. */
const VARIETY = 0.14;
/** How far each foot is from the middle, from 0 to 1. */
const STANCE = 0.12;
/** Seconds until the last burst has died away. */
const LENGTH = 0.6;

/** Plays the `count`th step of a walk, now. */
export function playFootstep(parts: Parts, output: AudioNode, { footing, force, wet }: Footstep, count: number): void {
  const { context } = parts;
  const now = context.currentTime;
  const source = new AudioBufferSourceNode(context, { buffer: parts.noise });
  const foot = new StereoPannerNode(context, {
    pan: count % 2 ? STANCE : -STANCE,
    channelCount: 1,
    channelCountMode: 'explicit',
  });
  const loudness = mix(0.45, 1, force);
  const stray = 1 + VARIETY * (2 * draw(count, 'pitch') - 1);
  const strikes = [
    { at: now, strength: loudness },
    { at: now + mix(TOE.walkingDelay, TOE.runningDelay, force), strength: loudness * TOE.gain },
  ];
  const splash = wet > 0 ? [{ ...SPLASH, gain: SPLASH.gain * wet }] : [];
  for (const { pitch, Q, gain, rise, fall } of [...GROUNDS[footing], ...splash]) {
    const resonance = source.connect(parts.filter('bandpass', pitch * stray, Q));
    for (const { at, strength } of strikes) {
      const envelope = parts.gain(0);
      envelope.gain.setValueAtTime(0, at).linearRampToValueAtTime(gain * strength, at + rise);
      envelope.gain.setTargetAtTime(0, at + rise, fall);
      resonance.connect(envelope).connect(foot);
    }
  }
  foot.connect(output);
  source.start(now, draw(count, 'noise') * (parts.noise.duration - LENGTH), LENGTH);
  source.onended = () => foot.disconnect();
}
