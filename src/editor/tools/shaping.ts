import { keysIn, overlap, padded, spanning } from '../../city/bounds.ts';
import { xOfKey, zOfKey } from '../../city/grid.ts';
import type { Position } from '../../city/lie.ts';
import { hash } from '../../city/random.ts';
import { Refusal } from '../../city/refusal.ts';
import type { Survey } from '../../kit/neighbours.ts';
import { crooked, type Hold, pullStreet, squared } from '../../shaping/bending.ts';
import { between, distance } from '../../shaping/curves.ts';
import { placeOn } from '../../shaping/lattice.ts';
import { cellsAround } from '../../shaping/reshaping.ts';
import { flattened, Sculpture } from '../../shaping/sculpting.ts';
import { cellUnder } from '../cells/shapes.ts';
import type { Cursor, Editor, Tool } from '../editor.ts';
import { gradeAmong, LandWriter, pavingIn, reshape, reshapeBriskly } from './land-writer.ts';

/** A brush dabs this often along its way, as a share of its radius. A dab there counts for that share of a press. */
const SPACING = 0.25;
/** A brush that is held still begins again after so many seconds, and then makes so many presses a second. */
const HELD = { after: 0.25, rate: 3, longestFrame: 0.1 };
/** How high one press raises, as a share of the brush's radius: a slope that can be walked. */
const RISE = 0.06;

interface Dab {
  readonly at: Position;
  /** In cells. */
  readonly radius: number;
  /** 1 for a press. */
  readonly strength: number;
}

function ringAt({ brush, world }: Editor, at: Position): Cursor {
  const [, height] = world.survey.lie.toMetres(at.x, at.z);
  return { ring: { ...at, radius: brush.reach / 2 }, caption: `${height.toFixed(1)} m` };
}

/** `dabber` is handed the place of the press, and returns what each dab of that stroke does. */
function landBrush(
  name: string,
  noun: string,
  hint: string,
  dabber: (editor: Editor, from: Position) => (sculpture: Sculpture, dab: Dab) => void,
): Tool {
  return {
    name,
    key: 'M',
    hint,
    uses: ['reach'],
    showsContours: true,
    hover: ringAt,
    press(editor, from) {
      const { session, brush } = editor;
      const { city, lie } = editor.survey(true);
      const sculpture = new Sculpture(city.grid);
      const shape = dabber(editor, from);
      const dab = (at: Position, strength: number) => shape(sculpture, { at, radius: brush.reach / 2, strength });
      let [dabbed, tip, still] = [from, from, 0];
      dab(from, 1);
      return {
        lie,
        move(to) {
          const spacing = (SPACING * brush.reach) / 2;
          for (tip = to; distance(dabbed, to) >= spacing; still = 0) {
            dabbed = between(dabbed, to, spacing / distance(dabbed, to));
            dab(dabbed, 2 * SPACING);
          }
          return ringAt(editor, to);
        },
        advance(seconds) {
          const lasted = Math.min(seconds, HELD.longestFrame);
          still += lasted;
          if (still > HELD.after) dab(tip, lasted * HELD.rate);
          reshapeBriskly(session, noun, sculpture.take());
          return ringAt(editor, tip);
        },
        release() {
          reshape(session, noun, sculpture.take());
          const cells = Array.from(sculpture.corners, cellsAround);
          if (session.inGesture) gradeAmong(session, noun, cells.flat());
        },
      };
    },
  };
}

/** With Shift, it goes the other way. */
const lifting = (way: number) => (editor: Editor) => {
  const metres = way * (editor.brush.shiftHeld ? -1 : 1) * RISE * editor.world.city.cellSize;
  return (sculpture: Sculpture, { at, radius, strength }: Dab) =>
    sculpture.raise(at, radius, metres * radius * strength);
};

export const raise = landBrush(
  'Raise',
  'raising the land',
  'Drag or hold to raise the ground. A sidewalk up a slope becomes stairs.',
  lifting(1),
);
export const lower = landBrush(
  'Lower',
  'lowering the land',
  'Drag or hold to lower the ground, as far as the sea.',
  lifting(-1),
);
export const smooth = landBrush(
  'Smooth',
  'smoothing the land',
  'Drag or hold to wear down bumps and cliffs.',
  () =>
    (sculpture, { at, radius, strength }) =>
      sculpture.smooth(at, radius, strength),
);
export const level = landBrush(
  'Level',
  'levelling the land',
  'Drag to make a terrace, as high as the place where you press.',
  ({ world }, from) => {
    const [, height] = world.survey.lie.toMetres(from.x, from.z);
    return (sculpture, { at, radius, strength }) => sculpture.level(at, radius, height, strength);
  },
);

/** In cells: how near to a street one can take hold of it, and how far it is followed each way. */
const GRASP = 2;
const LONGEST_HOLD = 60;

/** The street at a place or near it. A road is taken before its sidewalk. */
function holdAt(survey: Survey, place: Position): Hold | undefined {
  const paving = pavingIn(survey);
  const gap = ({ x, z }: Position) => distance({ x: x + 0.5, z: z + 0.5 }, place) - (paving(x, z) === 'road' ? 1 : 0);
  const around = keysIn(padded(spanning(cellUnder(place), cellUnder(place)), GRASP));
  const [cell] = Array.from(around, (key) => ({ x: xOfKey(key), z: zOfKey(key) }))
    .filter(({ x, z }) => paving(x, z))
    .sort((a, b) => gap(a) - gap(b));
  if (!cell) return undefined;
  const runs = (east: number, south: number) => {
    const goesOn = (steps: number) => paving(cell.x + east * steps, cell.z + south * steps) === paving(cell.x, cell.z);
    let run = 0;
    while (run < LONGEST_HOLD && goesOn(run + 1)) run++;
    return run;
  };
  const at = { x: cell.x + 0.5, z: cell.z + 0.5 };
  const eastward: Hold = { at, axis: 'x', back: runs(-1, 0), ahead: runs(1, 0) };
  const southward: Hold = { at, axis: 'z', back: runs(0, -1), ahead: runs(0, 1) };
  return eastward.back + eastward.ahead >= southward.back + southward.ahead ? eastward : southward;
}

function cursorOf({ at, axis, back, ahead }: Hold): Cursor {
  const end = (along: number) => cellUnder({ ...at, [axis]: at[axis] + along });
  return { box: spanning(end(-back), end(ahead)), ring: { ...at, radius: 0.9 } };
}

export const bend: Tool = {
  name: 'Bend',
  key: 'Z',
  hint: 'Take hold of a street and pull it into a curve. The houses come along.',
  uses: [],
  hover({ world }, at) {
    const hold = holdAt(world.survey, at);
    return hold ? cursorOf(hold) : {};
  },
  press(editor, from) {
    const hold = holdAt(editor.world.survey, from);
    if (!hold) throw new Refusal('Take hold of a road or a sidewalk to bend it.');
    const { city, lie } = editor.survey(true);
    const writer = new LandWriter(editor.session, 'the bend', city.grid);
    let [shown, tip] = [from, from];
    const follow = () => {
      if (distance(shown, tip) === 0) return undefined;
      const [start, end] = [from, tip].map((at) => placeOn(city.grid.land, at));
      writer.replace(pullStreet(city.grid, hold, { x: end.x - start.x, z: end.z - start.z }));
      shown = tip;
      return undefined;
    };
    return {
      lie,
      move(to) {
        tip = to;
        return cursorOf(hold);
      },
      advance: follow,
      release: follow,
    };
  },
};

/** Makes the selection crooked like an old town, in another way each time. */
export function makeCrooked({ selection, session, world, brush }: Editor): void {
  if (!selection) return;
  session.finish();
  reshape(session, 'making it crooked', crooked(world.city.grid, selection.box, brush.seed));
  session.finish();
  brush.seed = hash(brush.seed, 1);
}

export function makeSquareAndFlat({ selection, session, world }: Editor): void {
  if (!selection) return;
  const { grid } = world.city;
  const area = overlap(grid, selection.box);
  session.finish();
  reshape(session, 'making it square and flat', { ...squared(grid, area), ...flattened(grid, area) });
  session.finish();
}
