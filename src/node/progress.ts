import { SingleBar } from 'cli-progress';

/** Runs work under a progress bar, which shows on a terminal's stderr alone and leaves no trace. */
export async function withProgress<T>(
  stage: string,
  work: (advance: (share: number) => void) => T,
): Promise<Awaited<T>> {
  const bar = new SingleBar({ format: `${stage} {bar} {percentage}%`, clearOnComplete: true, linewrap: true });
  bar.start(1, 0);
  try {
    return await work((share) => bar.update(share));
  } finally {
    bar.stop();
  }
}
