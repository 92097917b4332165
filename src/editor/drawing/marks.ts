import { areaOf, keysBeside, overlap } from '../../city/bounds.ts';
import type { Place } from '../../city/city.ts';
import { type Bounds, xOfKey, zOfKey } from '../../city/grid.ts';
import type { Lie } from '../../city/lie.ts';
import { cosTurns, sinTurns } from '../../city/math.ts';
import { SIDES } from '../../city/sides.ts';
import { sizeOf } from '../../city/words.ts';
import { PAVEMENT_LEVEL } from '../../kit/declared.ts';
import { boundsOf, keysOf } from '../../naming/areas.ts';
import { placeOf } from '../../world/player.ts';
import type { Cursor, Editor } from '../editor.ts';
import { WORD_TOOLS } from '../tools/words.ts';
import { inCells } from '../upkeep.ts';
import { asArea, type Region } from '../words/regions.ts';
import type { Naming } from '../words/subjects.ts';
import type { Face, Scratch } from './scratch.ts';

type Tone = readonly [red: number, green: number, blue: number];
const AMBER: Tone = [1, 0.76, 0.44];
const RED: Tone = [1, 0.33, 0.28];
const BLUE: Tone = [0.5, 0.8, 1];
const GREEN: Tone = [0.5, 0.92, 0.62];
const WHITE: Tone = [1, 0.98, 0.92];
const DARK: Tone = [0.05, 0.07, 0.13];

/** As shares of the picture's shorter side, so that marks keep their size at any distance. */
const LINE_WIDTH = 0.003;
const MARKER_SIZE = 0.017;
const RING_PIECES = 48;
const DRAPED_PIECES = 32;
const OUTLINED_CELLS = 1024;
/** A preview is a little paler than what is built, and lets the city through. */
const GHOST_LIGHT = 1.15;
const GHOST_OPACITY = 0.8;
/** The most cells that a preview builds at each detail. */
const GHOST_CELLS = { near: 9, far: 160, overview: 1024 };

/** Quads in the order of drawing. A vertex is a position, a colour with its opacity, and whether it lies over everything. */
class Marks {
  readonly floats: number[] = [];

  constructor(
    private readonly lie: Lie,
    /** The most pieces in which a side of a rectangle follows the land. */
    private readonly pieces: number,
    /** Cells across the picture. */
    private readonly span: number,
  ) {}

  area({ x, z, width, height }: Bounds, tone: Tone, opacity: number, pieces = this.pieces): void {
    const [columns, rows] = [width, height].map((cells) => Math.min(pieces, Math.max(1, Math.floor(cells))));
    for (let i = 0; i < columns * rows; i++) {
      const [west, east] = [0, 1].map((end) => x + (width * ((i % columns) + end)) / columns);
      const [north, south] = [0, 1].map((end) => z + (height * (Math.floor(i / columns) + end)) / rows);
      this.flat([west, south, east, south, east, north, west, north], tone, opacity);
    }
  }

  /** The sides of a rectangle, or those that `drawn` picks. */
  outline({ x, z, width, height }: Bounds, tone: Tone, drawn = (_side: number) => true): void {
    const line = this.span * LINE_WIDTH;
    for (const side of SIDES.filter(drawn)) {
      const west = x + (side === 1 ? width : 0) - line / 2;
      const north = z + (side === 2 ? height : 0) - line / 2;
      const upright = side % 2;
      this.area(
        { x: west, z: north, width: line + (upright ? 0 : width), height: line + (upright ? height : 0) },
        tone,
        1,
      );
    }
  }

  cells(keys: ArrayLike<number>, tone: Tone, opacity: number): void {
    const all = new Set(Array.from(keys));
    for (const key of all) {
      const cell = { x: xOfKey(key), z: zOfKey(key), width: 1, height: 1 };
      const beside = keysBeside(key);
      this.area(cell, tone, opacity);
      this.outline(cell, tone, (side) => !all.has(beside[side]));
    }
  }

  /** A small one is outlined. A large one's rectangles share the pieces in which one would follow the land. */
  region(areas: Region, tone: Tone, opacity: number): void {
    const pieces = Math.ceil(this.pieces / Math.sqrt(areas.length));
    if (sizeOf(areas) <= OUTLINED_CELLS) this.cells(keysOf(areas), tone, opacity);
    else for (const area of areas) this.area(boundsOf(area), tone, opacity, pieces);
  }

  /** What lies in one rectangle and not in another. */
  outside(outer: Bounds, inner: Bounds, tone: Tone, opacity: number): void {
    const hole = overlap(outer, inner);
    const [east, south] = [hole.x + hole.width, hole.z + hole.height];
    const parts = [
      { ...outer, height: hole.z - outer.z },
      { ...outer, z: south, height: outer.z + outer.height - south },
      { ...hole, x: outer.x, width: hole.x - outer.x },
      { ...hole, x: east, width: outer.x + outer.width - east },
    ];
    for (const part of areaOf(hole) > 0 ? parts : [outer]) this.area(part, tone, opacity);
  }

  ring({ x, z, radius }: NonNullable<Cursor['ring']>, tone: Tone): void {
    const at = (piece: number, out: number) => [
      x + out * cosTurns(piece / RING_PIECES),
      z + out * sinTurns(piece / RING_PIECES),
    ];
    const band = (inner: number, outer: number, opacity: number) => {
      for (let i = 0; i < RING_PIECES; i++)
        this.flat([at(i, inner), at(i, outer), at(i + 1, outer), at(i + 1, inner)].flat(), tone, opacity);
    };
    const line = this.span * LINE_WIDTH;
    band(0, radius, 0.12);
    band(radius, radius + line, 1);
    band(0, 1.5 * line, 1);
  }

  /** A dart with a dark rim. */
  arrow({ x, z, heading }: Place, tone: Tone, size = this.span * MARKER_SIZE): void {
    const [sin, cos] = [sinTurns(heading / 360), cosTurns(heading / 360)];
    const dart = (scale: number) =>
      [
        [0, 1],
        [-0.75, -0.8],
        [0, -0.35],
        [0.75, -0.8],
      ].flatMap(([right, ahead]) => [
        x + (ahead * sin + right * cos) * size * scale,
        z + (right * sin - ahead * cos) * size * scale,
      ]);
    this.flat(dart(1.4), DARK, 0.75);
    this.flat(dart(1), tone, 1);
  }

  ghost(faces: readonly Face[]): void {
    for (const { corners, lit, isSunk } of faces) {
      if (isSunk) continue;
      for (const [x, y, z] of corners)
        this.floats.push(x, y, z, ...lit.map((channel) => (channel / 255) * GHOST_LIGHT), GHOST_OPACITY, 0);
    }
  }

  private flat(corners: number[], tone: Tone, opacity: number): void {
    for (let i = 0; i < 8; i += 2) {
      const [x, y, z] = this.lie.toMetres(corners[i], corners[i + 1]);
      this.floats.push(x, y + PAVEMENT_LEVEL, z, ...tone, opacity, 1);
    }
  }
}

/** What would appear under the cursor, as its modules would build it. */
export function ghostOf({ world }: Editor, scratch: Scratch, ghost: Cursor['ghost']): Face[] {
  const count = ghost?.keys.length ?? 0;
  const detail = (['near', 'far', 'overview'] as const).find((each) => count <= GHOST_CELLS[each]);
  return ghost && count > 0 && detail ? scratch.facesOf(ghost.city, world.survey.registry, ghost, detail) : [];
}

const regionsOf = (naming: Naming): Region[] =>
  naming.kind === 'area' ? [[asArea(naming.box)]] : naming.subjects.map(({ cells }) => cells);

/** All that paint mode lays over the city: the cursor, the selection, a proposed cut, closed areas and the two places. */
export function marksOf(editor: Editor, ghost: readonly Face[]): number[] {
  const { world, view, selection, proposal } = editor;
  const { grid, cellSize, start } = world.city;
  const { cursor, tool } = editor.brush;
  const span = view.span / cellSize;
  const { lie } = world.survey;
  const marks = new Marks(lie, grid.land ? DRAPED_PIECES : 1, span);

  marks.ghost(ghost);
  if (proposal) {
    marks.outside(grid, proposal, RED, 0.5);
    marks.outside(proposal, grid, GREEN, 0.25);
    marks.outline(proposal, WHITE);
  }
  if (selection?.keys) marks.cells(selection.keys, BLUE, 0.18);
  else if (selection) {
    marks.area(selection.box, BLUE, 0.18);
    marks.outline(selection.box, BLUE);
  }
  if (WORD_TOOLS.includes(tool)) marks.region(world.city.closed, RED, 0.45);
  marks.arrow(inCells(lie, placeOf(world)), WHITE);
  if (start) marks.arrow(inCells(lie, start), GREEN);

  const tone = editor.erases && editor.paints ? RED : AMBER;
  const opacity = ghost.length > 0 ? 0.05 : 0.25;
  if (cursor.keys) marks.cells(cursor.keys, tone, opacity);
  for (const region of (editor.naming ? regionsOf(editor.naming) : cursor.regions) ?? [])
    marks.region(region, tone, 0.3);
  if (cursor.box) {
    marks.area(cursor.box, tone, opacity);
    marks.outline(cursor.box, tone);
  }
  if (cursor.ring) marks.ring(cursor.ring, tone);
  if (cursor.arrow) marks.arrow(cursor.arrow, tone, cursor.keys ? Math.max(0.16, span * 0.007) : undefined);
  return marks.floats;
}
