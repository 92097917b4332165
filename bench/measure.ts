/** One line of the table. `met` is left out where the row has no target. */
export interface Row {
  measure: string;
  ours: string;
  peer?: string;
  target?: string;
  met?: boolean;
}

export function percentile(samples: number[], share: number): number {
  return samples.toSorted((a, b) => a - b)[Math.min(samples.length - 1, Math.floor(samples.length * share))];
}

export async function time(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export async function medianTime(runs: number, work: () => unknown): Promise<number> {
  const samples: number[] = [];
  while (samples.length < runs) samples.push(await time(work));
  return percentile(samples, 0.5);
}

const figure = (value: number) => Number(value.toPrecision(3)).toLocaleString('en');
export const ms = (value: number) => `${figure(value)} ms`;
export const times = (ratio: number) => `${figure(ratio)}×`;

/** A fresh seed each run, so that nothing is tuned to it. `BENCH_SEED` repeats a run. */
export const seed = Number(process.env.BENCH_SEED ?? Math.floor(Math.random() * 1e6));
