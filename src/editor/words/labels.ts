// Where the names that paint mode shows lie in the picture.

import { padded } from '../../city/bounds.ts';
import { between, dot, moved } from '../../city/points.ts';
import { type Area, clipAreas, type Name, type NameKind, sizeOf } from '../../city/words.ts';
import type { Point } from '../../kit/declared.ts';
import type { ScreenPoint } from '../../world/rays.ts';
import type { Editor } from '../editor.ts';
import { asArea, touches } from './regions.ts';

/** In cells across the picture: a kind is shown from no further away. Earlier kinds get room first. */
const SHOWN_WITHIN: Record<NameKind, number> = {
  district: Number.POSITIVE_INFINITY,
  place: 150,
  street: 150,
  building: 90,
  shop: 60,
  address: 40,
};
const KINDS = Object.keys(SHOWN_WITHIN);
const MOST_LABELS = 80;
/** How far along its area a label may slide to find room, as shares of it. */
const STOPS = [0.5, 0.3, 0.7, 0.15, 0.85];
/** In pixels. */
const LABEL_HEIGHT = 24;
const GAP = 3;

/** In pixels from the picture's top left corner. */
interface Pixel {
  readonly x: number;
  readonly y: number;
}

/** A rectangle by its middle. */
interface Box extends Pixel {
  readonly width: number;
  readonly height: number;
  /** Radians clockwise. */
  readonly angle: number;
}

export interface Label extends Box {
  readonly name: Name;
}

export interface Picture {
  readonly width: number;
  readonly height: number;
  /** The controls that lie over it. */
  readonly covered: readonly Box[];
  widthOf(name: Name): number;
}

/** Finds a place of the grid in the picture. None is behind the camera. */
function projector({ view, world }: Editor, { width, height }: Picture): (x: number, z: number) => Pixel | undefined {
  const { from, along: ahead } = view.rayAt({ x: 0, y: 0 });
  /** What a step from the middle to an edge of the picture adds to a ray, for each metre ahead. */
  const stepTo = (edge: ScreenPoint): Point => {
    const { along } = view.rayAt(edge);
    return between(ahead, moved([0, 0, 0], along, 1 / dot(along, ahead)));
  };
  const [right, up] = [stepTo({ x: 1, y: 0 }), stepTo({ x: 0, y: 1 })];
  return (x, z) => {
    const way = between(from, world.survey.lie.toMetres(x, z));
    const depth = dot(way, ahead);
    const share = (step: Point) => dot(way, step) / dot(step, step) / depth;
    return depth > 0 ? { x: ((1 + share(right)) * width) / 2, y: ((1 - share(up)) * height) / 2 } : undefined;
  };
}

/** How far a box reaches from its middle in a direction. */
const reachOf = ({ width, height, angle }: Box, direction: number) =>
  (Math.abs(Math.cos(angle - direction)) * width + Math.abs(Math.sin(angle - direction)) * height) / 2;
const gapAlong = (a: Pixel, b: Pixel, direction: number) =>
  Math.abs((a.x - b.x) * Math.cos(direction) + (a.y - b.y) * Math.sin(direction));
const axesOf = ({ angle }: Box) => [angle, angle + Math.PI / 2];

const collide = (a: Box, b: Box) =>
  Math.abs(a.x - b.x) + Math.abs(a.y - b.y) < a.width + a.height + b.width + b.height &&
  [...axesOf(a), ...axesOf(b)].every((axis) => gapAlong(a, b, axis) < reachOf(a, axis) + reachOf(b, axis) + GAP);

export const labelAt = (labels: readonly Label[], at: Pixel): Label | undefined =>
  labels.find((label) => axesOf(label).every((axis) => gapAlong(label, at, axis) <= reachOf(label, axis)));

/** As many names as have room, with those that someone gave first. A street's lies along it. */
export function layOutLabels(editor: Editor, picture: Picture): Label[] {
  const { view, world } = editor;
  const span = view.span / world.city.cellSize;
  const middle = { ...world.survey.lie.cellAt(view), width: 1, height: 1 };
  const project = projector(editor, picture);
  const isInPicture = (label: Label) =>
    Math.abs(label.x - picture.width / 2) + reachOf(label, 0) <= picture.width / 2 &&
    Math.abs(label.y - picture.height / 2) + reachOf(label, Math.PI / 2) <= picture.height / 2;
  // The part of a name in the middle of the picture is tried first, and then all that may be in it.
  const reaches = [0.4, 1.5 * Math.max(view.aspect, 1 / view.aspect)].map((share) =>
    padded(middle, Math.ceil(span * share)),
  );

  function* placesOf(name: Name): Iterable<Label> {
    const width = picture.widthOf(name);
    const largest = (areas: Area[]) => areas.sort((a, b) => sizeOf([b]) - sizeOf([a])).slice(0, 3);
    for (const [x, z, across, down] of reaches.flatMap((reach) => largest(clipAreas(name.cells, reach)))) {
      const at = (share: number) =>
        across >= down ? project(x + across * share, z + down / 2) : project(x + across / 2, z + down * share);
      for (const stop of STOPS) {
        const [here, before, after] = [at(stop), at(stop - 0.1), at(stop + 0.1)];
        if (!here || !before || !after) continue;
        const isAlong = name.kind === 'street' && across !== down;
        const angle = isAlong ? Math.atan((after.y - before.y) / (after.x - before.x)) : 0;
        yield { ...here, name, width, height: LABEL_HEIGHT, angle };
      }
    }
  }

  const inReach = [asArea(reaches[1])];
  const near = world.city.names.filter(
    ({ name, kind, cells }) => name && span <= SHOWN_WITHIN[kind] && touches(cells, inReach),
  );
  const rank = ({ kind, madeUp }: Name) => KINDS.indexOf(kind) + (madeUp ? KINDS.length : 0);
  const labels: Label[] = [];
  for (const name of near.sort((a, b) => rank(a) - rank(b))) {
    if (labels.length === MOST_LABELS) break;
    for (const label of placesOf(name)) {
      const isInTheWay = (other: Box) => collide(label, other);
      if (!isInPicture(label) || picture.covered.some(isInTheWay) || labels.some(isInTheWay)) continue;
      labels.push(label);
      break;
    }
  }
  return labels;
}
