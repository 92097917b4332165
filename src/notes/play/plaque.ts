// The city's own notes are blue enamel with a brass rim, which no player's paper is.

import { mix } from '../../city/math.ts';
import { moved } from '../../city/points.ts';
import { draw } from '../../city/random.ts';
import type { ShownNote } from '../../components/note.ts';
import type { Spot } from '../../kit/declared.ts';
import { LAMP } from '../../kit/materials.ts';
import type { Pen, Profile } from '../../kit/pen.ts';
import { type Face, isLevel, kindOf, pointOn } from '../resolve-spot.ts';
import { PAPER } from './paper.ts';

const ENAMEL = 0x24509a;
const BRASS = 0xe2b45c;
const LETTERS = 0xfff6e2;
const IRON = 0x2a3040;
const LIGHT = 0xffc170;

/** In metres from a plaque's middle. */
const PLAQUE = { halfWidth: 0.26, halfHeight: 0.19 };
const RIM = 0.018;
const DEPTH = 0.025;
const COAT = 0.002;
/** How far above its middle each line of writing is, and how thick. The first is the heading. */
const LINES = [
  [0.075, 0.034],
  [0.015, 0.012],
  [-0.03, 0.012],
  [-0.075, 0.012],
  [-0.12, 0.012],
];

/** On a floor it tops a waymark this high, so that it shows from down the street and from every side. */
const WAYMARK = 0.95;
const POST: Profile = [
  [0.11, -WAYMARK - 0.1],
  [0.07, -WAYMARK + 0.14],
  [0.05, -0.34],
];
const HEAD: Profile = [
  [0.05, -0.34],
  [0.2, -0.27],
  [0.26, -0.05],
];
const BAND: Profile = [
  [0.26, -0.05],
  [0.265, 0],
];
const BEAD: Profile = [
  [0, 0],
  [0.035, 0.035],
  [0, 0.07],
];

const isFloor = ({ name }: Spot): boolean => ['ground', 'terrace'].includes(kindOf(name));

/** Where a plaque is, for a sheet's place on a spot. */
export function plaqueAt(spot: Spot, sheet: Face): Face {
  if (!isFloor(spot)) return sheet;
  return { origin: moved(sheet.origin, [0, 1, 0], WAYMARK), right: [1, 0, 0], up: [0, 0, -1], normal: [0, 1, 0] };
}

export function drawPlaque(pen: Pen, spot: Spot, face: Face, note: ShownNote): void {
  const isWaymark = isFloor(spot);
  const { halfHeight: y } = PLAQUE;
  const x = isWaymark ? y : PLAQUE.halfWidth;
  const patch = (x0: number, x1: number, y0: number, y1: number, coats: number) => {
    const at = (across: number, up: number) => pointOn(face, across, up, DEPTH + coats * COAT);
    pen.quad(at(x0, y0), at(x1, y0), at(x1, y1), at(x0, y1));
  };

  pen.use(PAPER, BRASS);
  patch(-x, x, -y, y, 0);
  const corners = [
    [-x, -y],
    [x, -y],
    [x, y],
    [-x, y],
  ];
  corners.forEach(([x0, y0], at) => {
    const [x1, y1] = corners[(at + 1) % 4];
    pen.quad(
      pointOn(face, x0, y0, -DEPTH),
      pointOn(face, x1, y1, -DEPTH),
      pointOn(face, x1, y1, DEPTH),
      pointOn(face, x0, y0, DEPTH),
    );
  });
  pen.use(PAPER, ENAMEL);
  patch(RIM - x, x - RIM, RIM - y, y - RIM, 1);
  pen.use(PAPER, LETTERS);
  LINES.forEach(([up, thickness], line) => {
    const half = (x - 3 * RIM) * (line === 0 ? 0.6 : mix(0.7, 1, draw(line, note.text)));
    patch(-half, half, up, up + thickness, 2);
  });

  if (isWaymark) {
    pen.face(2, ...face.origin);
    pen.use(PAPER, IRON).prism(4, POST).use(PAPER, ENAMEL).prism(4, HEAD).use(LAMP, LIGHT).shade(0.35).prism(4, BAND);
  } else if (!isLevel(face)) {
    pen.face(2, ...pointOn(face, 0, y + RIM, 2 * DEPTH));
    pen.use(LAMP, LIGHT).prism(4, BEAD);
  }
  pen.face(2);
}
