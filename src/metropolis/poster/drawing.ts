import { type Color, toHex } from '../../city/color.ts';

/** x, y, x, y… */
export type Line = readonly number[];

/** Lines of one colour and width, with round ends. */
export interface Stroke {
  readonly color: Color | Gradient;
  readonly width: number;
  readonly opacity?: number;
  readonly lines: readonly Line[];
}

export type Box = readonly [x: number, y: number, width: number, height: number];

export interface Fill {
  readonly color: Color;
  readonly boxes: readonly Box[];
}

export interface Layer {
  readonly name: string;
  /** Under the layer's strokes. */
  readonly fills?: readonly Fill[];
  readonly strokes: readonly Stroke[];
}

export interface Gradient {
  readonly x: number;
  readonly y: number;
  readonly radius: number;
  /** Evenly spaced from the middle to the radius. */
  readonly colors: readonly Color[];
}

/** A picture as plain data, which a canvas of any size and an SVG draw alike. */
export interface Drawing {
  readonly title: string;
  /** The sheet, in the drawing's own units. */
  readonly sheet: Box;
  readonly ground: Color;
  readonly glow?: { readonly box: Box; readonly color: Gradient };
  readonly layers: readonly Layer[];
}

/** The part of Canvas 2D that drawing needs. */
export interface Pen {
  fillStyle: unknown;
  strokeStyle: unknown;
  lineWidth: number;
  lineCap: string;
  lineJoin: string;
  globalAlpha: number;
  setTransform(a: number, b: number, c: number, d: number, e: number, f: number): void;
  createRadialGradient(...circles: [x: number, y: number, radius: number, x: number, y: number, radius: number]): {
    addColorStop(offset: number, color: string): void;
  };
  fillRect(...box: Box): void;
  rect(...box: Box): void;
  beginPath(): void;
  moveTo(x: number, y: number): void;
  lineTo(x: number, y: number): void;
  stroke(): void;
  fill(): void;
}

/** A box of the drawing, and the pixels that show it. */
export interface View {
  readonly box: Box;
  readonly width: number;
  readonly height: number;
}

function look(pen: Pen, { box: [x, y, across, down], width, height }: View): void {
  pen.setTransform(width / across, 0, 0, height / down, (-x * width) / across, (-y * height) / down);
}

function styleOf(pen: Pen, color: Color | Gradient): unknown {
  if (typeof color === 'number') return toHex(color);
  const { x, y, radius, colors } = color;
  const gradient = pen.createRadialGradient(x, y, 0, x, y, radius);
  for (const [stop, shade] of colors.entries()) gradient.addColorStop(stop / (colors.length - 1), toHex(shade));
  return gradient;
}

function paintGround(pen: Pen, { ground, glow }: Drawing, view: View): void {
  pen.setTransform(1, 0, 0, 1, 0, 0);
  pen.fillStyle = toHex(ground);
  pen.fillRect(0, 0, view.width, view.height);
  if (!glow) return;
  look(pen, view);
  pen.fillStyle = styleOf(pen, glow.color);
  pen.fillRect(...glow.box);
}

function overlap(a: Box, b: Box): boolean {
  return a[0] <= b[0] + b[2] && b[0] <= a[0] + a[2] && a[1] <= b[1] + b[3] && b[1] <= a[1] + a[3];
}

function spans(line: Line, top: number, bottom: number): boolean {
  let [above, below] = [true, true];
  for (let i = 1; i < line.length; i += 2) {
    above &&= line[i] < top;
    below &&= line[i] > bottom;
  }
  return !above && !below;
}

export function paintLayers(pen: Pen, layers: readonly Layer[], view: View): void {
  const [, top, , down] = view.box;
  look(pen, view);
  pen.lineCap = 'round';
  pen.lineJoin = 'round';
  for (const { fills = [], strokes } of layers) {
    for (const { color, boxes } of fills) {
      pen.fillStyle = toHex(color);
      // One path, so that no seam shows between boxes that touch.
      pen.beginPath();
      for (const box of boxes) if (overlap(box, view.box)) pen.rect(box[0], box[1], box[2], box[3]);
      pen.fill();
    }
    for (const { color, width, opacity = 1, lines } of strokes) {
      pen.strokeStyle = styleOf(pen, color);
      pen.lineWidth = width;
      pen.globalAlpha = opacity;
      pen.beginPath();
      for (const line of lines) {
        if (!spans(line, top - width, top + down + width)) continue;
        pen.moveTo(line[0], line[1]);
        for (let i = 2; i < line.length; i += 2) pen.lineTo(line[i], line[i + 1]);
      }
      pen.stroke();
    }
    pen.globalAlpha = 1;
  }
}

export function paint(pen: Pen, drawing: Drawing, view: View): void {
  paintGround(pen, drawing, view);
  paintLayers(pen, drawing.layers, view);
}
