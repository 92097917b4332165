import type { Color } from '../../city/color.ts';
import type { Box, Layer, Line, Stroke } from './drawing.ts';
import { lettering } from './lettering.ts';
import type { Size } from './paper.ts';

/** Shares of the side of a square with the field's area. */
const TITLE_HEIGHT = 0.017;
const FRAME_WIDTH = 0.0022;
const OUTER_FRAME_GAP = 0.006;
const DEEPEST_CAPTION = 0.11;
/** The most of the bottom margin that the title takes. */
const TITLE_SHARE = 0.26;
/** Of the title's height. */
const TITLE_WEIGHT = 0.095;
const WIDEST_LETTER = 1.5;
const CREDIT_SIZE = 0.4;
/** How far down the bottom margin each lies. */
const TITLE_DEPTH = 0.46;
const CREDIT_DEPTH = 0.76;
/** How much of the top margin goes to the bottom, to seat the title. */
const LIFT = 0.22;

/** The sheet around a field whose corner is (0, 0). `margin` is a percentage of each side; with none, the field bleeds. */
export function sheetAround(field: Size, paper: Size, margin: number, titled: boolean): Box {
  const scales = [field.width / paper.width, field.height / paper.height];
  const scale = margin === 0 ? Math.min(...scales) : Math.max(...scales) / (1 - margin / 50);
  const [width, height] = [paper.width * scale, paper.height * scale];
  const top = ((height - field.height) / 2) * (titled && margin > 0 ? 1 - LIFT : 1);
  return [(field.width - width) / 2, -top, width, height];
}

function outline({ width, height }: Size, gap: number): Line {
  return [-gap, -gap, width + gap, -gap, width + gap, height + gap, -gap, height + gap, -gap, -gap];
}

/** A double rule round the field, and in the margin below a title and any credit. */
export function frameLayer(title: string, field: Size, sheet: Box, color: Color, credit = ''): Layer {
  const extent = Math.sqrt(field.width * field.height);
  const gap = extent * OUTER_FRAME_GAP;
  const below = Math.min(sheet[1] + sheet[3] - field.height - gap, extent * DEEPEST_CAPTION);
  const caption = (text: string, size: number, depth: number): Stroke => {
    const fitting = field.width / (text.length * WIDEST_LETTER);
    const height = Math.min(extent * TITLE_HEIGHT * size, below * TITLE_SHARE * size, fitting);
    const middle = [field.width / 2, field.height + gap + below * depth];
    return { color, width: height * TITLE_WEIGHT, lines: lettering(text, middle, height) };
  };
  const strokes = [
    { color, width: extent * FRAME_WIDTH, lines: [outline(field, 0)] },
    { color, width: (extent * FRAME_WIDTH) / 3, lines: [outline(field, gap)] },
    caption(title, 1, TITLE_DEPTH),
    caption(credit, CREDIT_SIZE, CREDIT_DEPTH),
  ];
  return { name: 'Frame and title', strokes: strokes.filter(({ width }) => width > 0) };
}
