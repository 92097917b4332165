import { cellAt, keyOf, moduleIndexOf, rotationOf, VOID } from '../../city/grid.ts';
import type { Position } from '../../city/lie.ts';
import { wrap } from '../../city/math.ts';
import { bearingOf, positionOf } from '../../city/points.ts';
import type { Neighbour } from '../../kit/neighbours.ts';
import { canWalkOn } from '../../world/open-ground.ts';
import { plotCell } from '../cells/plots.ts';
import { cellUnder } from '../cells/shapes.ts';
import type { Editor, Tool } from '../editor.ts';

/** In cells: a shorter drag gives the starting place no direction. */
const SHORTEST_POINTING = 0.6;

/** The whole building at a place, or the one cell. */
function keysAt({ world }: Editor, at: Position): number[] {
  const { x, z } = cellUnder(at);
  return world.survey.footprintAt(x, z).cells.map((cell) => keyOf(cell.x, cell.z));
}

const packedAt = ({ world }: Editor, { x, z }: Position) => cellAt(world.city.grid, Math.floor(x), Math.floor(z));
const seenAt = ({ world }: Editor, { x, z }: Position) => world.survey.at(Math.floor(x), Math.floor(z));

const hasVariants = ({ category, module }: Neighbour) => category === 'building' || module.landmark;

const canStartAt = ({ world }: Editor, { x, z }: Position) => canWalkOn(world.survey, Math.floor(x), Math.floor(z));

export const eyedropper: Tool = {
  name: 'Eyedropper',
  key: 'K',
  hint: 'Click a cell to paint with what it holds. Alt+click does so with any tool.',
  uses: [],
  pointsAtRoofs: true,
  hover: (editor, at) => ({ keys: keysAt(editor, at) }),
  press(editor, at) {
    const cell = packedAt(editor, at);
    const moduleIndex = moduleIndexOf(cell);
    return {
      move: () => ({ keys: keysAt(editor, at) }),
      release() {
        if (cell === VOID) return editor.erase(true);
        editor.choose({ entry: editor.world.city.palette[moduleIndex], moduleIndex });
        editor.brush.rotation = rotationOf(cell);
        editor.brush.recent = cell;
      },
    };
  },
};

export const reroll: Tool = {
  name: 'Re-roll',
  key: 'V',
  hint: 'Click a building, a square or a statue for another variant.',
  uses: [],
  pointsAtRoofs: true,
  hover: (editor, at) => (hasVariants(seenAt(editor, at)) ? { keys: keysAt(editor, at) } : {}),
  press(editor, at) {
    if (!hasVariants(seenAt(editor, at))) return undefined;
    const keys = keysAt(editor, at);
    const before = packedAt(editor, at);
    const cell = plotCell(
      { moduleIndex: moduleIndexOf(before), rotation: rotationOf(before), seed: editor.brush.seed },
      0,
    );
    editor.session.extend('the re-roll', { kind: 'cells', keys, cells: keys.map(() => cell) });
    return { move: () => ({ keys }) };
  },
};

export const startingPlace: Tool = {
  name: 'Starting place',
  key: 'Y',
  hint: 'Click where visitors arrive, and drag the way they face.',
  uses: [],
  hover(editor, at) {
    const heading = editor.view.heading - editor.world.survey.lie.degreesAt(at.x, at.z);
    return canStartAt(editor, at) ? { arrow: { ...at, heading } } : {};
  },
  press(editor, at) {
    if (!canStartAt(editor, at)) {
      editor.say('Visitors have to start on a road, a sidewalk or grass.');
      return undefined;
    }
    const { lie } = editor.world.survey;
    const [x, , z] = lie.toMetres(at.x, at.z);
    return {
      move(to) {
        const target = positionOf(lie.toMetres(to.x, to.z));
        const pointed = Math.hypot(to.x - at.x, to.z - at.z) > SHORTEST_POINTING;
        const heading = wrap(Math.round(pointed ? bearingOf({ x, z }, target) : editor.view.heading), 360);
        const start = { x: Number(x.toFixed(1)), z: Number(z.toFixed(1)), heading };
        editor.session.extend('the starting place', { kind: 'properties', set: { start } });
        return { caption: `facing ${heading}°` };
      },
    };
  },
};

/** Its drag moves the view, which the pointer's own handler does. */
export const hand: Tool = {
  name: 'Move the view',
  key: 'H',
  hint: 'Drag to move the view, and Shift+drag to orbit. With any tool, use the right button or two fingers.',
  uses: [],
  hover: () => ({}),
  press: () => undefined,
};
