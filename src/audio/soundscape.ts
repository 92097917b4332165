import { draw } from '../city/random.ts';
import type { Ambience, Footstep, HeardSound, Speaker } from '../world/sound.ts';
import { LAYERS } from './ambience.ts';
import { CALLS, playCall } from './calls.ts';
import { ECHOES } from './echoes.ts';
import { playFootstep } from './footsteps.ts';
import { Parts } from './parts.ts';
import { playTone } from './tones.ts';

/** The time constant, in seconds, with which a level follows: no change may click. */
const GLIDE = 0.25;
/** In seconds: a longer silence of the speaker's is not made up for. */
const LONGEST_PAUSE = 0.5;
/** In seconds: after so long a silence, a layer and its echoes have died away. */
const FADED = 4;
const MOST_TONES = 12;
/** Mods may ring many bells at once. */
const TONE_LIMITER = { threshold: -12, knee: 0, ratio: 20, attack: 0 };

/** A lasting sound or an echo. It is unplugged while silent, as the browser computes only what reaches its output. */
interface Layer {
  readonly name: keyof Ambience;
  readonly level: AudioParam;
  readonly plug: AudioNode;
  readonly socket: AudioNode;
  /** When it last had a level. None while it is unplugged. */
  soundedAt?: number;
}

/** The city's sound, all synthesised. With ambience and steps at their loudest it still leaves headroom. */
export class Soundscape implements Speaker {
  private readonly parts: Parts;
  private readonly master: GainNode;
  private readonly layers: Layer[] = [];
  private readonly buzzSide: StereoPannerNode;
  private readonly tones: AudioNode;
  /** What sounds close by, and comes back from the walls. */
  private readonly nearby: AudioNode;
  private steps = 0;
  private hearings = 0;
  private heardAt = 0;
  /** When each tone that is sounding ends. */
  private ringing: number[] = [];

  constructor(readonly context: BaseAudioContext) {
    const parts = new Parts(context);
    this.parts = parts;
    this.master = parts.gain(0);
    this.master.connect(context.destination);
    this.tones = new DynamicsCompressorNode(context, TONE_LIMITER);
    this.tones.connect(this.master);
    this.nearby = parts.gain(1);
    this.nearby.connect(this.master);
    for (const [name, echo] of Object.entries(ECHOES)) {
      const level = parts.gain(0);
      const plug = echo(parts, this.nearby.connect(level));
      this.layers.push({ name: name as keyof typeof ECHOES, level: level.gain, plug, socket: this.master });
    }
    this.buzzSide = new StereoPannerNode(context);
    this.buzzSide.connect(this.master);
    for (const [name, layer] of Object.entries(LAYERS)) {
      const plug = parts.gain(0);
      layer(parts).connect(plug);
      const socket = name === 'buzz' ? this.buzzSide : this.master;
      this.layers.push({ name: name as keyof typeof LAYERS, level: plug.gain, plug, socket });
    }
  }

  /** From 0 to 1, as the ear judges it. */
  setVolume(volume: number): void {
    this.glide(this.master.gain, volume * volume);
  }

  surround(ambience: Ambience): void {
    for (const layer of this.layers) this.setLevel(layer, ambience[layer.name] ?? 0);
    this.glide(this.buzzSide.pan, ambience.buzzSide ?? 0);
    const seconds = Math.min(this.context.currentTime - this.heardAt, LONGEST_PAUSE);
    this.heardAt = this.context.currentTime;
    for (const [name, call] of Object.entries(CALLS)) {
      const seed = this.hearings++;
      const chance = call.rate * seconds * (ambience[name as keyof typeof CALLS] ?? 0);
      if (draw(seed, name) < chance) playCall(this.parts, this.nearby, call, seed);
    }
  }

  step(footstep: Footstep): void {
    playFootstep(this.parts, this.nearby, footstep, this.steps++);
  }

  play(heard: HeardSound): void {
    this.ringing = this.ringing.filter((end) => end > this.context.currentTime);
    if (this.ringing.length < MOST_TONES) this.ringing.push(playTone(this.parts, this.tones, heard));
  }

  private setLevel(layer: Layer, level: number): void {
    const now = this.context.currentTime;
    if (level > 0) {
      if (layer.soundedAt === undefined) layer.plug.connect(layer.socket);
      layer.soundedAt = now;
    }
    if (layer.soundedAt === undefined) return;
    this.glide(layer.level, level);
    if (now - layer.soundedAt < FADED) return;
    layer.plug.disconnect();
    layer.soundedAt = undefined;
  }

  private glide(value: AudioParam, target: number): void {
    value.setTargetAtTime(target, this.context.currentTime, GLIDE);
  }
}
