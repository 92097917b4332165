import type { Place } from '../../city/city.ts';
import { overlap } from '../../metropolis/poster/drawing.ts';
import type { Disc } from '../../metropolis/poster/map/room.ts';
import type { NotePlace } from '../game.ts';
import type { MapCamera } from './camera.ts';

/** Notes in one place, in true metres. */
interface NoteMark extends Pick<NotePlace, 'x' | 'z' | 'kind' | 'unread'> {
  /** A stop has its number there, so the mark stands aside. */
  readonly isStop: boolean;
}

export interface Markers {
  readonly player: Place;
  notes: readonly NoteMark[];
}

const LAMP = '#ffc170';
const NIGHT = '#0d1322';
/** In CSS pixels. */
const PLAYER_RADIUS = 15;
const OUTLINE_WIDTH = 1.5;
const ASIDE = 10;
const MARK_SPACING = 14;
const MARK_RADIUS = 5;
/** Names make way for this many marks in one view. More would leave them no room. */
const MOST_AVOIDED = 60;
const READ_SIZE = 0.75;
const circle = (radius: number) => new Path2D(`M${radius} 0a${radius} ${radius} 0 1 0 0 0.01Z`);
const SHAPES = { players: circle(4.5), city: new Path2D('M0 -6 6 0 0 6 -6 0Z') };
const HALO = circle(PLAYER_RADIUS);
const ARROW = new Path2D('M0 -11 7 8 0 4 -7 8Z');

/** The notes in view, with one mark for those that would cover each other: an unread one, if there is one. */
function marksIn({ box, scale }: MapCamera, notes: readonly NoteMark[]): Iterable<NoteMark> {
  const squares = new Map<number, NoteMark>();
  const squareOf = (metres: number) => Math.floor((metres * scale) / MARK_SPACING);
  for (const note of notes) {
    if (!overlap(box, [note.x, note.z, 0, 0])) continue;
    const square = squareOf(note.z) * 0x20000 + squareOf(note.x);
    if (!squares.get(square)?.unread) squares.set(square, note);
  }
  return squares.values();
}

/** What names keep clear of, in metres. A stop's mark lies by its number. */
export function discsOf(camera: MapCamera, { player, notes }: Markers): Disc[] {
  const { scale } = camera;
  const marks = [...marksIn(camera, notes)];
  const avoided = marks.length > MOST_AVOIDED ? [] : marks.filter(({ isStop }) => !isStop);
  return [[player.x, player.z, PLAYER_RADIUS / scale], ...avoided.map(({ x, z }): Disc => [x, z, MARK_RADIUS / scale])];
}

/** Notes and the player, at the same size at any zoom. The pen draws in metres. */
export function paintMarkers(pen: CanvasRenderingContext2D, camera: MapCamera, { player, notes }: Markers): void {
  const { scale } = camera;
  function mark(shape: Path2D, { x, z, heading }: Place, size: number, fill: string, outline: string): void {
    pen.save();
    pen.translate(x, z);
    pen.scale(size / scale, size / scale);
    pen.rotate((heading * Math.PI) / 180);
    Object.assign(pen, { fillStyle: fill, strokeStyle: outline, lineWidth: OUTLINE_WIDTH / size });
    pen.fill(shape);
    pen.stroke(shape);
    pen.restore();
  }
  mark(HALO, player, 1, `${NIGHT}d0`, 'white');
  for (const { x, z, kind, unread, isStop } of marksIn(camera, notes)) {
    const aside = isStop ? ASIDE / scale : 0;
    mark(
      SHAPES[kind],
      { x: x + aside, z: z - aside, heading: 0 },
      unread ? 1 : READ_SIZE,
      unread ? LAMP : 'white',
      NIGHT,
    );
  }
  mark(ARROW, player, 1, LAMP, 'transparent');
}
