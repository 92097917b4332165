import { addComponent, query, removeComponent } from 'bitecs';
import type { Position } from '../city/lie.ts';
import { clamp } from '../city/math.ts';
import { hash } from '../city/random.ts';
import { Refusal } from '../city/refusal.ts';
import type { OnDemandSystems } from '../systems/schedule.ts';
import type { ScreenPoint } from '../world/rays.ts';
import type { System } from '../world/world.ts';
import { cellUnder } from './cells/shapes.ts';
import { type Drag, type Editor, type PointerAct, settingsOf, type Tool } from './editor.ts';
import { groundUnder, pickCell } from './picking.ts';
import { SelectionSystem } from './tools/selecting.ts';
import { watch } from './watch.ts';

/** In cells: how far outside the city the pointer can aim, which is as far as one drag can grow it. */
const OUTSKIRTS = 1024;
/** Milliseconds of building that a frame gets beyond a walker's: a view from above asks for far more cells at once. */
const EXTRA_BUDGET = 5;

/** The place under a point of the picture, in cells with fractions. */
export function aim(editor: Editor, at: ScreenPoint, atRoofs = false): Position {
  const { world, view } = editor;
  const { grid } = world.city;
  const lie = strokeOf(editor)?.lie ?? world.survey.lie;
  const ray = view.rayAt(at);
  const seen = atRoofs && pickCell(world, ray);
  if (seen) return { x: seen.x + 0.5, z: seen.z + 0.5 };
  const [east, , south] = groundUnder(lie, ray);
  const { x, z } = lie.toCells({ x: east, z: south });
  return {
    x: clamp(x, grid.x - OUTSKIRTS, grid.x + grid.width + OUTSKIRTS),
    z: clamp(z, grid.z - OUTSKIRTS, grid.z + grid.height + OUTSKIRTS),
  };
}

export function strokeOf({ world, components: { Brush, Stroke } }: Editor): Drag | undefined {
  const [stroking] = query(world, [Brush, Stroke]);
  return stroking === undefined ? undefined : Stroke[stroking];
}

function follow(editor: Editor, at: ScreenPoint): void {
  const cursor = strokeOf(editor)?.move(aim(editor, at));
  if (cursor) editor.brush.cursor = cursor;
}

function press(editor: Editor, at: ScreenPoint, tool: Tool): void {
  const { world, entity, components, brush, session } = editor;
  session.finish();
  const place = aim(editor, at, tool.pointsAtRoofs);
  const drag = tool.press(editor, place);
  if (!drag) return;
  addComponent(world, entity, components.Stroke);
  components.Stroke[entity] = drag;
  brush.cursor = drag.move(place);
}

export function endStroke(editor: Editor, how: 'release' | 'cancel'): void {
  const { world, entity, components, brush, session } = editor;
  const drag = strokeOf(editor);
  if (!drag) return;
  drag[how]?.();
  removeComponent(world, entity, components.Stroke);
  if (how === 'cancel') session.cancel();
  else session.finish();
  brush.seed = hash(brush.seed, 1);
  brush.cursor = {};
  editor.selectPainted();
}

/** In the middle of a stroke, it takes that back. */
export function undo(editor: Editor): void {
  if (strokeOf(editor)) endStroke(editor, 'cancel');
  else editor.session.undo();
}

export function redo(editor: Editor): void {
  if (!strokeOf(editor)) editor.session.redo();
}

/** Runs a designer's command. A refusal ends any stroke, and is said to them. */
export function attempt(editor: Editor, command: () => void): void {
  try {
    command();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    endStroke(editor, 'cancel');
    editor.say(error.message);
  }
}

function obey(editor: Editor, act: PointerAct): void {
  if (act.kind === 'press') press(editor, act.at, act.tool ?? editor.brush.tool);
  else if (act.kind === 'move') follow(editor, act.at);
  else endStroke(editor, act.kind);
}

/** Turns what the pointer did into strokes, sample by sample, so that a quick curve keeps its shape. */
export function StrokeSystem(editor: Editor): void {
  for (const act of editor.acts.splice(0)) attempt(editor, () => obey(editor, act));
}

function advance(editor: Editor): void {
  const cursor = strokeOf(editor)?.advance?.(editor.world.time.delta);
  if (cursor) editor.brush.cursor = cursor;
}

/** Keeps the cursor under the pointer, also when it is the view that moves. */
function CursorSystem(editor: Editor): void {
  const { pointer, brush } = editor;
  const stroking = strokeOf(editor) !== undefined;
  const at = pointer && aim(editor, pointer, !stroking && brush.tool.pointsAtRoofs);
  editor.hovered = at && cellUnder(at);
  if (stroking && pointer) attempt(editor, () => follow(editor, pointer));
  if (stroking) return;
  try {
    brush.cursor = at ? brush.tool.hover(editor, at) : {};
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    brush.cursor = { caption: error.message };
  }
}

/** All that the cursor depends on. */
function cursorInputs(editor: Editor): unknown[] {
  const { pointer, brush, world, session, view } = editor;
  return [
    ...[pointer?.x, pointer?.y, view.x, view.z, view.distance, view.heading, view.tilt],
    ...[strokeOf(editor) ?? world.revision, world.survey.registry, session.selected, editor.clipboard, editor.erases],
    ...[...settingsOf(brush), brush.seed],
  ];
}

function ViewSystem({ view, world }: Editor): void {
  view.show(world);
  world.time.deadline += EXTRA_BUDGET;
}

/** Paint mode's systems that need no page. They rest while the player walks. */
export function paintSystems(editor: Editor): OnDemandSystems {
  const whilePainting =
    (system: (editor: Editor) => void): System =>
    ({ mode }) => {
      if (mode === 'paint') system(editor);
    };
  return {
    ViewSystem: whilePainting(ViewSystem),
    SelectionSystem: whilePainting(SelectionSystem),
    StrokeSystem: whilePainting((editor) => {
      StrokeSystem(editor);
      attempt(editor, () => advance(editor));
    }),
    CursorSystem: whilePainting(
      watch(
        () => cursorInputs(editor),
        () => CursorSystem(editor),
      ),
    ),
  };
}
