import type { City } from '../../city/city.ts';
import { blend, type Color } from '../../city/color.ts';
import { type Grid, moduleIndexOf } from '../../city/grid.ts';
import { clamp } from '../../city/math.ts';
import { hash } from '../../city/random.ts';
import type { Module } from '../../kit/module.ts';
import type { Box, Drawing, Layer } from './drawing.ts';
import { canLetter } from './lettering.ts';
import type { Palette } from './palettes.ts';
import { PRINT_SIZE, type Size } from './paper.ts';
import { frameLayer, sheetAround } from './sheet.ts';

/** An entry whose name mentions an ink takes it, so that a grown city's districts keep their poster's colours. */
const INK_NAMES = [/slate/i, /terracotta|brick/i, /steel/i, /olive/i, /ochre/i, /plum/i];
const [STEEL, OLIVE] = [2, 3];
/** How much ink each takes. Buildings vary, so that the houses of a terrace stand apart. */
const WATER_TONE = 0.36;
const GRASS_TONE = 0.24;
const BUILDING_TONES = [0.66, 0.8, 0.94];
/** How far each stands back from its cells' outline, in cells. */
const ROAD_INSET = 0.22;
const BUILDING_INSET = 0.07;
const MARGIN = 7;

/** How a palette entry's cells are drawn. Touching cells of one `Look` are one shape, unless `byBuilding`. */
interface Look {
  readonly name: string;
  readonly inset: number;
  readonly byBuilding: boolean;
  readonly fills: readonly { color: Color; boxes: Box[] }[];
}

/** For each palette entry. Sidewalks have none: they are the paper. */
function looksOf(city: City, modules: readonly Module[], { ground, inks, roads }: Palette): (Look | undefined)[] {
  const tone = (ink: number, share: number) => blend(ground, inks[ink % inks.length], share);
  const look = (name: string, inset: number, colors: Color[], byBuilding = false): Look => ({
    name,
    inset,
    byBuilding,
    fills: colors.map((color) => ({ color, boxes: [] })),
  });
  const water = look('Water', 0, [tone(STEEL, WATER_TONE)]);
  const open = {
    void: water,
    water,
    grass: look('Parks', BUILDING_INSET, [tone(OLIVE, GRASS_TONE)]),
    road: look('Roads', ROAD_INSET, [roads]),
    sidewalk: undefined,
  };
  let turn = 0;
  return city.palette.map(({ name }, index) => {
    const { category, landmark } = modules[index];
    if (category !== 'building') return open[category];
    const named = INK_NAMES.findIndex((word) => word.test(name));
    const ink = named >= 0 ? named : ++turn;
    return look(name, BUILDING_INSET, landmark ? [roads] : BUILDING_TONES.map((share) => tone(ink, share)), true);
  });
}

/** Covers each shape with few boxes: a run of cells, stretched down for as long as the next row repeats it. */
function trace({ width, height, cells }: Grid, looks: readonly (Look | undefined)[]): void {
  const shared = looks.map((look) => looks.indexOf(look));
  const shapes = cells.map((cell) => (looks[moduleIndexOf(cell)]?.byBuilding ? cell : shared[moduleIndexOf(cell)]));
  const runEnd = (row: number, from: number, shape: number, limit = width) => {
    let end = from;
    while (end < limit && shapes[row * width + end] === shape) end++;
    return end;
  };
  const repeats = (row: number, from: number, to: number, shape: number) =>
    row >= 0 &&
    row < height &&
    runEnd(row, from, shape) === to &&
    (from === 0 || shapes[row * width + from - 1] !== shape);

  for (let row = 0; row < height; row++) {
    for (let from = 0, to = 0; from < width; from = to) {
      const shape = shapes[row * width + from];
      to = runEnd(row, from, shape);
      const look = looks[moduleIndexOf(shape)];
      if (!look || repeats(row - 1, from, to, shape)) continue;
      const { inset, fills } = look;
      const { boxes } = fills[(hash(shape, 0) >>> 1) % fills.length];
      let rows = 1;
      while (repeats(row + rows, from, to, shape)) rows++;
      boxes.push([from + inset, row + inset, to - from - 2 * inset, rows - 2 * inset]);
      // Bridges the gap that the inset leaves to the same shape in the row above.
      for (let start = from; start < to && row > 0 && inset > 0; start++) {
        const end = runEnd(row - 1, start, shape, to);
        if (end > start) boxes.push([start + inset, row - inset, end - start - 2 * inset, 2 * inset]);
        start = end;
      }
    }
  }
}

/** As near the city's shape as a poster comes. */
function paperFor({ width, height }: Size): Size {
  const { width: short, height: long } = PRINT_SIZE;
  const aspect = clamp(width / height, short / long, long / short);
  return { width: Math.round(short * Math.max(1, aspect)), height: Math.round(short / Math.min(1, aspect)) };
}

/** Any city as a poster, in cells from its north-west corner. `modules` has the module of each palette entry. */
export function drawMap(
  city: City,
  modules: readonly Module[],
  palette: Palette,
  name: string,
): { drawing: Drawing; size: Size } {
  const { grid, credit } = city;
  const looks = looksOf(city, modules, palette);
  trace(grid, looks);
  const drawn = [...new Set(looks)].filter((look): look is Look => !!look?.fills.some(({ boxes }) => boxes.length > 0));
  const layers: Layer[] = drawn.map(({ name, fills }) => ({ name, fills, strokes: [] }));
  const size = paperFor(grid);
  const sheet = sheetAround(grid, size, MARGIN, true);
  const words = name.replace(/[-_]/g, ' ');
  layers.push(frameLayer(canLetter(words) ? words : 'CityKit', grid, sheet, palette.roads, credit));
  const title = [name || 'CityKit', credit].filter(Boolean).join('. ');
  return { drawing: { title, sheet, ground: palette.ground, layers }, size };
}
