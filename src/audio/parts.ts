import { hash } from '../city/random.ts';

/** Long enough that the ear finds no loop. */
const NOISE_SECONDS = 7;

/** The parts that every sound here is wired from. */
export class Parts {
  readonly noise: AudioBuffer;

  constructor(readonly context: BaseAudioContext) {
    this.noise = this.buffer((sample, channel) => hash(sample, channel) / 2 ** 31);
  }

  /** Two channels that differ, so that the sound is all around. */
  buffer(valueAt: (sample: number, channel: number) => number): AudioBuffer {
    const { sampleRate } = this.context;
    const buffer = new AudioBuffer({ sampleRate, length: NOISE_SECONDS * sampleRate, numberOfChannels: 2 });
    for (const channel of [0, 1]) {
      const samples = buffer.getChannelData(channel);
      for (let sample = 0; sample < samples.length; sample++) samples[sample] = valueAt(sample, channel);
    }
    return buffer;
  }

  /** Plays a buffer for ever, from some seconds in. */
  loop(buffer: AudioBuffer, offset = 0): AudioNode {
    const source = new AudioBufferSourceNode(this.context, { buffer, loop: true });
    source.start(0, offset);
    return source;
  }

  tone(frequency: number, type: OscillatorType = 'sine'): AudioNode {
    const oscillator = new OscillatorNode(this.context, { frequency, type });
    oscillator.start();
    return oscillator;
  }

  filter(type: BiquadFilterType, frequency: number, Q = 0.7): BiquadFilterNode {
    return new BiquadFilterNode(this.context, { type, frequency, Q });
  }

  gain(gain: number): GainNode {
    return new GainNode(this.context, { gain });
  }

  /** Swings a value by up to `depth`. Periods, in seconds, that share no beat make it wander. */
  swing(value: AudioParam, depth: number, ...periods: number[]): void {
    const amount = this.gain(depth / periods.length);
    for (const period of periods) this.tone(1 / period).connect(amount);
    amount.connect(value);
    // Once a block of samples is enough, and spares a filter from being tuned for each.
    value.automationRate = 'k-rate';
  }
}
