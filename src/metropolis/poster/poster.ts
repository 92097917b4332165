import { blend, type Color } from '../../city/color.ts';
import { addTo } from '../../city/lists.ts';
import { mix } from '../../city/math.ts';
import type { Metropolis } from '../growth/grow.ts';
import { assignInks } from '../growth/inks.ts';
import type { Growth } from '../growth/settings.ts';
import { streetsOf } from '../growth/streets.ts';
import { type Recipe, recipeName } from '../recipe.ts';
import type { Drawing, Gradient, Layer, Line, Stroke } from './drawing.ts';
import { type Palette, paletteOf } from './palettes.ts';
import { frameLayer, sheetAround } from './sheet.ts';

/** Widths are in edge spacings. A lane's follows the square root of its spacing: in proportion, the centre is pale. */
const LANE_WIDTH = 0.27;
/** With no colour to set the main roads apart, the lanes give way. */
const ONE_INK_LANE_WIDTH = 0.19;
const ROAD_WIDTHS = [0.9, 0.7, 0.5, 0.4];
/** Lanes are sorted into this many widths for each unit of spacing. */
const WIDTH_STEPS = 30;
/** Main roads into this many: each change of width lifts a plotter's pen. */
const TAPER_STEPS = 12;
/** How much of its ink a glowing palette keeps at the edge, and how near white it burns at the centre. */
const EDGE_LIGHT = 0.55;
const CENTRE_WHITE = 0.8;
const WHITE = 0xffffff;
const GLOW_STRENGTH = 0.7;
const GLOW_REACH = 1.5;
const ROAD_EDGE_LIGHT = 0.1;
const ROAD_REACH = 2.4;
const GLOW_STOPS = 12;
/** The haze round a glowing main road: veils so many times its width. */
const HAZE_SPREADS = [5, 3.6, 2.5, 1.6];
const HAZE_OPACITY = 0.055;

function lineOf(city: Metropolis, street: number[]): Line {
  const line: number[] = [];
  for (const point of street) line.push(city.x[point], city.y[point]);
  return line;
}

function groupBy<T>(items: T[], keyOf: (item: T) => number): [number, T[]][] {
  const groups = new Map<number, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    addTo(groups, key, item);
  }
  return [...groups].sort(([a], [b]) => a - b);
}

/** At night, the light fades from the crowded centre to the quiet edge. */
function lit(ink: Color, { ground, glow }: Palette, crowding: number): Color {
  if (glow === undefined) return ink;
  const burning = blend(ink, WHITE, CENTRE_WHITE * crowding * crowding * crowding);
  return blend(ground, burning, mix(EDGE_LIGHT, 1, Math.sqrt(crowding)));
}

function districtLayers(city: Metropolis, streets: number[][], palette: Palette, weight: number): Layer[] {
  const neighbours = city.districts.map((district) => district.neighbours);
  const inks = assignInks(neighbours, palette.inks.length);
  const laneWidth = palette.inks.length > 1 ? LANE_WIDTH : ONE_INK_LANE_WIDTH;
  const densest = city.growth.centreSpacing / 100;
  const widthStep = (street: number[]) => Math.round(city.spacing[street[street.length >> 1]] * WIDTH_STEPS);
  return groupBy(streets, (street) => city.district[street[1]]).map(([district, lanes]) => ({
    name: `District ${district + 1}`,
    strokes: groupBy(lanes, widthStep).map(([step, alike]) => {
      const spacing = step / WIDTH_STEPS;
      const crowding = densest < 1 ? Math.min(1, (1 - spacing) / (1 - densest)) : 0.5;
      return {
        color: lit(palette.inks[inks[district]], palette, crowding),
        width: laneWidth * Math.sqrt(spacing) * weight,
        lines: alike.map((street) => lineOf(city, street)),
      };
    }),
  }));
}

/** Light that has faded from `inner` to `outer` at `reach` times the centre's own radius. */
function lightOf({ width, height, centreSize }: Growth, inner: Color, outer: Color, reach: number): Gradient {
  const colors = Array.from({ length: GLOW_STOPS + 1 }, (_, stop) =>
    blend(outer, inner, (1 - (stop / GLOW_STOPS) ** 2) ** 4),
  );
  return { x: width / 2, y: height / 2, radius: (Math.sqrt(width * height) * centreSize * reach) / 200, colors };
}

/** Cuts a street wherever its width changes, so that it can taper toward the centre. */
function taper(street: number[], widthAt: (point: number) => number): number[][] {
  const pieces = [street.slice(0, 2)];
  for (let i = 2; i < street.length; i++) {
    if (widthAt(street[i]) === widthAt(street[i - 1])) pieces[pieces.length - 1].push(street[i]);
    else pieces.push([street[i - 1], street[i]]);
  }
  return pieces;
}

function roadLayers(city: Metropolis, streets: number[][], { roads, glow, ground }: Palette, weight: number): Layer[] {
  if (streets.length === 0) return [];
  const fullWidth = (point: number) => ROAD_WIDTHS[city.level[point] - 1] * weight;
  const widthAt = (point: number) =>
    fullWidth(point) * Math.sqrt(Math.round(city.spacing[point] * TAPER_STEPS) / TAPER_STEPS);
  const strokesOf = (runs: number[][], widthOf: (point: number) => number, color: Stroke['color']): Stroke[] =>
    groupBy(runs, (run) => widthOf(run[1])).map(([width, alike]) => ({
      color,
      width,
      lines: alike.map((run) => lineOf(city, run)),
    }));
  const pieces = streets.flatMap((street) => taper(street, widthAt));
  if (glow === undefined) return [{ name: 'Main roads', strokes: strokesOf(pieces, widthAt, roads) }];
  const light = lightOf(city.growth, WHITE, blend(glow, roads, ROAD_EDGE_LIGHT), ROAD_REACH);
  const whole = strokesOf(streets, fullWidth, lightOf(city.growth, roads, blend(ground, glow, EDGE_LIGHT), ROAD_REACH));
  const haze = HAZE_SPREADS.flatMap((spread) =>
    whole.map((stroke) => ({ ...stroke, width: stroke.width * spread, opacity: HAZE_OPACITY })),
  );
  return [
    { name: 'Haze', strokes: haze },
    { name: 'Main roads', strokes: strokesOf(pieces, widthAt, light) },
  ];
}

function glowOf(growth: Growth, { ground, glow }: Palette): Drawing['glow'] {
  if (glow === undefined) return undefined;
  const color = lightOf(growth, blend(ground, glow, GLOW_STRENGTH), ground, GLOW_REACH);
  return { box: [0, 0, growth.width, growth.height], color };
}

/** The poster of a city. To show it growing, `from` and `to` choose the points whose steps are drawn. */
export function drawPoster(city: Metropolis, recipe: Recipe, from = 0, to = city.count): Drawing {
  const { growth, style, size } = recipe;
  const palette = paletteOf(recipe.palette);
  const weight = style.lineWeight / 100;
  const titled = style.title === 1 && style.margin > 0;
  const sheet = sheetAround(growth, size, style.margin, titled);
  const layers = [
    ...districtLayers(city, streetsOf(city, Math.max(from, city.roadPoints), to), palette, weight),
    ...roadLayers(city, streetsOf(city, from, Math.min(to, city.roadPoints)), palette, weight),
  ];
  if (titled && from === 0) layers.push(frameLayer(`Metropolis ${growth.seed}`, growth, sheet, palette.roads));
  return { title: recipeName(recipe), sheet, ground: palette.ground, glow: glowOf(growth, palette), layers };
}
