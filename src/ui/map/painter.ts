import {
  type Box,
  type Drawing,
  type Layer,
  paint,
  paintLayers,
  shared,
  type View,
} from '../../metropolis/poster/drawing.ts';
import type { Entry, Gazetteer } from '../../metropolis/poster/map/gazetteer.ts';
import { inkedLayers } from '../../metropolis/poster/map/inks.ts';
import { marginLayer } from '../../metropolis/poster/map/margin.ts';
import { wordLayers } from '../../metropolis/poster/map/words.ts';
import type { Palette } from '../../metropolis/poster/palettes.ts';
import { sheetRound } from '../../metropolis/poster/sheet.ts';
import { createPen } from '../studio/png-backend.ts';
import type { MapCamera } from './camera.ts';
import { discsOf, type Markers, paintMarkers } from './markers.ts';

/** What is laid over the map. Whoever changes it asks for a new picture. */
export interface Overlay extends Markers {
  found?: Entry;
}

/** A map that is drawn in less time than this is drawn anew for every frame. */
const QUICK_MS = 12;
const OVERVIEW_PIXELS = 1536;
const REST_MS = 160;
/** A street's capitals, in CSS pixels. */
const LETTER_PIXELS = 8;
const MARGIN = 7;
const LAMP = 0xffa630;

interface Picture {
  readonly box: Box;
  readonly canvas: OffscreenCanvas;
}

/** Paints a map on a canvas, quickly at any size of city. */
export class MapPainter {
  private readonly ground: Drawing;
  /** The last sharp picture of the ground, and one of the whole city. */
  private latest: Picture | undefined;
  private overview: Picture | undefined;
  /** In pixels a metre. */
  private readonly overviewScale: number;
  private words: readonly Layer[] = [];
  /** How long the last sharp picture took. */
  private drawingMs = 0;
  private frame = 0;
  private rest: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly camera: MapCamera,
    private readonly gazetteer: Gazetteer,
    private readonly palette: Palette,
    private readonly title: string,
    private readonly overlay: Overlay,
  ) {
    const { chart } = gazetteer;
    const sheet = sheetRound(chart.field, { width: chart.field[2], height: chart.field[3] }, MARGIN, true);
    this.overviewScale = OVERVIEW_PIXELS / Math.max(chart.field[2], chart.field[3]);
    this.ground = { title, sheet, ground: palette.ground, layers: inkedLayers(chart, palette, chart.field) };
  }

  /** At most once a frame. A map that is slow to draw moves as it was last drawn, and is drawn anew at rest. */
  request(): void {
    this.stop();
    const isQuick = this.drawingMs < QUICK_MS;
    this.frame = requestAnimationFrame(() => this.draw(isQuick));
    this.rest = setTimeout(() => {
      if (!isQuick) this.draw(true);
      // Now, and not under a finger, as a large city's takes half a second.
      if (this.drawingMs >= QUICK_MS) this.rest = setTimeout(() => this.wholeCity(), REST_MS);
    }, REST_MS);
  }

  stop(): void {
    cancelAnimationFrame(this.frame);
    clearTimeout(this.rest);
  }

  private wholeCity(): Picture {
    const { field } = this.gazetteer.chart;
    const [width, height] = [field[2], field[3]].map((side) => Math.ceil(side * this.overviewScale));
    this.overview ??= this.pictureOf({ box: field, width, height });
    return this.overview;
  }

  private pictureOf(view: View, spare?: OffscreenCanvas): Picture {
    const fits = spare?.width === view.width && spare.height === view.height;
    const pen = (fits && spare.getContext('2d')) || createPen(view.width, view.height);
    paint(pen, this.ground, view);
    return { box: view.box, canvas: pen.canvas };
  }

  /** From the bottom up. */
  private picturesFor(view: View, anew: boolean): Picture[] {
    const { latest, overview } = this;
    if (latest?.canvas.width === view.width && `${latest.box}` === `${view.box}`) return [latest];
    if (latest && !anew) return [this.wholeCity(), latest];
    if (overview && view.width / view.box[2] <= this.overviewScale) return [overview];
    this.latest = this.pictureOf(view, latest?.canvas);
    return [this.latest];
  }

  private wordsInView(): Layer[] {
    const { gazetteer, palette } = this;
    const { field, city } = gazetteer.chart;
    const { box, scale } = this.camera;
    const { found } = this.overlay;
    const height = LETTER_PIXELS / scale;
    const marks = discsOf(this.camera, this.overlay);
    const lines = found?.kind === 'street' ? gazetteer.spines.of(found.name).map(({ course }) => course.points) : [];
    return [
      { name: 'Found', strokes: [{ color: LAMP, opacity: 0.6, width: Math.max(height, city.cellSize * 2.4), lines }] },
      ...wordLayers(gazetteer, { box: shared(box, field), height, palette, marks, found }),
      marginLayer(gazetteer, field, this.ground.sheet, palette, this.title),
    ];
  }

  private draw(anew: boolean): void {
    const { canvas, camera } = this;
    const view = { box: camera.box, width: canvas.width, height: canvas.height };
    if (view.width === 0 || view.height === 0) return;
    const start = performance.now();
    const { latest } = this;
    const pen = canvas.getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D;
    paint(pen, { ...this.ground, layers: [] }, view);
    pen.imageSmoothingQuality = anew ? 'high' : 'low';
    for (const picture of this.picturesFor(view, anew)) pen.drawImage(picture.canvas, ...picture.box);
    if (anew) this.words = this.wordsInView();
    paintLayers(pen, this.words, view);
    paintMarkers(pen, camera, this.overlay);
    if (this.latest !== latest) this.drawingMs = performance.now() - start;
  }
}
