import { keyOf } from '../city/grid.ts';
import { between, lengthOf } from '../city/points.ts';
import { Buckets } from '../kit/buckets.ts';
import { Pen } from '../kit/pen.ts';
import { noteUnder } from '../notes/play/aim.ts';
import { type Notes, restOf } from '../notes/play/notes.ts';
import { drawCorners } from '../notes/play/paper.ts';
import { poseOf } from '../notes/play/visit.ts';
import { type Face, pointAt } from '../notes/resolve-spot.ts';
import { gazeOf } from '../world/rays.ts';
import { usableUnder } from '../world/using.ts';
import type { System, World } from '../world/world.ts';

/** In `world.merged`, above the owners of every cell's notes. */
const MARK_OWNER = 2 ** 29;
/** A glance that passes within this many metres of a note reads it. A level one passes well above a waymark. */
const GLANCE = { paper: 0.45, plaque: 1.05 };
/** The note that the guide has brought the player to shows wherever they look, until they are this many metres off. */
const LINGERING = 3.6;

function noteReached(world: World, notes: Notes): number | undefined {
  const entity = notes.byId.get(notes.reached ?? '');
  const rest = entity === undefined ? undefined : restOf(world, notes, entity);
  if (entity === undefined || !rest) return undefined;
  const gaze = gazeOf(world.camera);
  const away = between(gaze.from, pointAt(rest.spot, notes.Note.value[entity].anchor));
  // It gives way to a lift, which on a small roof is never far from it.
  if (lengthOf(away) <= LINGERING) return usableUnder(world, gaze)?.exit ? undefined : entity;
  notes.reached = undefined;
  return undefined;
}

function noteInView(world: World, notes: Notes): number | undefined {
  if (world.mode !== 'walk') return undefined;
  const { sought } = notes;
  const visited = sought && sought.pose === poseOf(world) ? notes.byId.get(sought.id) : undefined;
  const reached = noteReached(world, notes);
  const seen = noteUnder(world, notes, gazeOf(world.camera), GLANCE.paper, GLANCE.plaque);
  return visited ?? (notes.guide?.aim?.id === notes.reached ? (reached ?? seen) : (seen ?? reached));
}

/** Finds the note that the player looks at and, among others, marks its sheet. */
export function createNoteFocusSystem(notes: Notes): System {
  const pen = new Pen(new Buckets());
  let marked: Face | undefined;
  return function NoteFocusSystem(world) {
    const entity = noteInView(world, notes);
    notes.inView = entity;
    const rest = entity === undefined ? undefined : restOf(world, notes, entity);
    const sheets = rest && notes.sheets.get(keyOf(rest.x, rest.z));
    const isPaper = entity !== undefined && !notes.Note.value[entity].ofCity;
    const sheet = sheets && sheets.size > 1 && isPaper ? sheets.get(entity as number) : undefined;
    if (sheet === marked) return;
    marked = sheet;
    pen.buckets.clear();
    if (sheet) drawCorners(pen, sheet);
    if (sheet) pen.buckets.setGround(world.survey.lie.heightAt({ x: sheet.origin[0], z: sheet.origin[2] }));
    world.merged.replace(MARK_OWNER, pen.buckets);
  };
}
