import { blend, type Color } from '../../../city/color.ts';
import { clamp } from '../../../city/math.ts';
import { type Box, type Caption, type Fill, type Layer, type Line, overlap, ringOf } from '../drawing.ts';
import type { Palette } from '../palettes.ts';
import type { Entry, Gazetteer } from './gazetteer.ts';
import { isDark } from './inks.ts';
import { BESIDE, type Label, levelLabel, type Manner, ON, SHRUNK, streetLabels } from './labels.ts';
import { type Disc, Room } from './room.ts';
import { discAt, drawTrails } from './trails.ts';

export interface Wording {
  /** Every label lies wholly inside it. */
  readonly box: Box;
  /** Of a street's capitals, in metres. It decides which kinds of name show. */
  readonly height: number;
  readonly palette: Palette;
  readonly weight?: number;
  /** What labels keep clear of. A landmark's dot may lie under one of the `marks`, and not on what is `taken`. */
  readonly taken?: readonly Disc[];
  readonly marks?: readonly Disc[];
  /** A name that shows whatever the zoom, before any other. */
  readonly found?: Entry;
}

export const TRACKING = 0.26;
/** Of a letter's height. */
const PEN_WIDTH = 0.13;

/**
 * Each kind's size beside a street's name, and the letter heights in cells between which it shows.
 * A district or a place must also be so many letters across.
 */
const KINDS: Record<Entry['kind'], { size: number; from: number; to: number; across?: number }> = {
  district: { size: 1.5, from: 0.3, to: Infinity, across: 6 },
  place: { size: 0.95, from: 0, to: Infinity, across: 2.6 },
  landmark: { size: 0.9, from: 0, to: 1.7 },
  street: { size: 1, from: 0, to: 4 },
  building: { size: 0.9, from: 0, to: 0.9 },
  shop: { size: 0.85, from: 0, to: 0.26 },
  address: { size: 0.85, from: 0, to: 0.15 },
};
/** With letters higher than this, in cells, names cover the houses too, so the further the view, the fewer they are. */
const CROWDED = 1.7;
/** A street must then be this many names long, at the least. */
const LONG_STREET = 2.5;
/** A district's name then goes by the district's size: this share of it, and between these sizes. */
const DISTRICT_SHARE = 1 / 24;
const [SMALLEST_DISTRICT, LARGEST_DISTRICT] = [1.15, 2.6];

export const plateOf = ({ plate }: Label) => (plate ? [[ringOf(plate)]] : []);

export function captionOf({ text, lines, runs, height }: Label, color: Color, weight = 1): Caption {
  return { text, lines, runs, color, width: height * PEN_WIDTH * Math.sqrt(weight) };
}

/** The trails, and as many names as fit without touching, for one view of a map. */
export function wordLayers(gazetteer: Gazetteer, wording: Wording): Layer[] {
  const { box, height, palette, weight = 1, taken = [], marks = [], found } = wording;
  const { ground, roads } = palette;
  const zoom = height / gazetteer.chart.city.cellSize;
  const choosiness = Math.max(1, zoom / CROWDED) ** 1.5;
  const [room, offTrails] = [0, 1].map(() => new Room(box, height * 3));
  room.take([...taken, ...marks]);
  const dots: Line[] = [];

  function alongStreet({ name, box: [, , across, down] }: Entry): Label[] {
    const least = zoom > CROWDED ? LONG_STREET * choosiness : SHRUNK;
    if (across + down < height * least * 3) return [];
    const setting = gazetteer.typeset(name.name, TRACKING);
    if (across + down < setting.width * height * least) return [];
    return gazetteer.spines.of(name).flatMap((spine) => streetLabels(spine, setting, height, room, offTrails));
  }

  function level({ name, kind, middle, extent }: Entry): Label[] {
    const isPoint = kind === 'landmark' || kind === 'building';
    const dot: Disc = [middle[0], middle[1], height * 0.55];
    if (isPoint && !room.has([dot], marks)) return [];
    const bySize = clamp((extent * DISTRICT_SHARE) / height, SMALLEST_DISTRICT, LARGEST_DISTRICT);
    const manner: Manner = {
      height: height * (kind === 'district' && zoom > CROWDED ? bySize : KINDS[kind].size),
      tracking: kind === 'district' ? 1.8 * TRACKING : TRACKING,
      offTrails,
      ...(isPoint ? { tries: BESIDE, gap: height * 0.9 } : { tries: ON }),
    };
    const labels = levelLabel(gazetteer, name.name, middle, manner, room);
    if (isPoint && labels.length > 0) {
      room.take([dot]);
      dots.push(middle);
    }
    return labels;
  }

  const labelled: [Entry['kind'], Label][] = [];
  function add(kind: Entry['kind'], labels: Label[]): void {
    for (const label of labels) labelled.push([kind, label]);
  }
  const trails = drawTrails(gazetteer, wording, room, offTrails);
  if (found) {
    const labels = found.kind === 'street' ? alongStreet(found) : [];
    const beside = { height: height * 1.1, tracking: TRACKING, tries: [[0, -0.5], ...BESIDE], gap: height * 2.4 };
    add(found.kind, labels.length > 0 ? labels : levelLabel(gazetteer, found.name.name, found.middle, beside, room));
  }
  for (const { at, title, gap } of trails.titles)
    add(
      'place',
      levelLabel(
        gazetteer,
        title,
        at,
        { height: height * 0.9, tracking: TRACKING, tries: BESIDE, gap, offTrails },
        room,
      ),
    );
  for (const entry of gazetteer.entries) {
    const { from, to, across = 0 } = KINDS[entry.kind];
    const least = across * height * (entry.kind === 'place' ? choosiness : 1);
    if (zoom < from || zoom > to || entry.extent < least || entry === found) continue;
    if (overlap(entry.box, box)) add(entry.kind, entry.kind === 'street' ? alongStreet(entry) : level(entry));
  }

  const ink = isDark(ground) ? blend(roads, 0xffffff, 0.5) : roads;
  const plates = (isDistrict: boolean) =>
    labelled.flatMap(([kind, label]) => ((kind === 'district') === isDistrict ? plateOf(label) : []));
  const dotsOf = (radius: number, color: Color): Fill => ({ color, shapes: dots.map((at) => discAt(at, radius)) });
  return [
    trails.ways,
    {
      name: 'Paper under names',
      fills: [
        { color: ground, shapes: plates(false) },
        { color: ground, opacity: 0.9, shapes: plates(true) },
        dotsOf(height * 0.55, ground),
      ],
    },
    {
      name: 'Names',
      fills: [dotsOf(height * 0.33, ink)],
      captions: labelled.map(([, label]) => captionOf(label, label.plate ? ink : ground, weight)),
    },
    trails.stops,
  ];
}
