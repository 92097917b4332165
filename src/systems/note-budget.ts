import type { World } from '../components/world.ts';

/** Milliseconds that a queue of notes gets even in a frame whose budget the city has spent. */
const LEAST_SHARE = 0.3;

/** Works through a queue of cells for what is left of the frame, so that notes never delay the city. */
export function drain({ time }: World, cells: Set<number>, work: (cell: number) => void): void {
  const deadline = Math.max(time.deadline, time.now() + LEAST_SHARE);
  for (const cell of cells) {
    cells.delete(cell);
    work(cell);
    if (time.now() >= deadline) return;
  }
}
