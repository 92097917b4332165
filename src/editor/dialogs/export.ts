import type { Bounds } from '../../city/grid.ts';
import { TILES } from '../../formats/glb/tiles.ts';
import { describeFault } from '../../kit/builder.ts';
import { el } from '../../ui/dom.ts';
import { download } from '../../ui/download.ts';
import type { OpenDocument } from '../drafts/open-document.ts';
import { fileStemOf } from '../drafts/work.ts';
import { aside, Form, field, row, selectOf } from './form.ts';

/** Milliseconds of work between two chances for the page to draw. */
const WORK_SLICE = 40;

const createCanvas = (width: number, height: number) =>
  new OffscreenCanvas(width, height).getContext('2d', {
    willReadFrequently: true,
  }) as OffscreenCanvasRenderingContext2D;

const sizeOf = ({ width, height }: Bounds) => `${width} × ${height}`;

export function showExport(openDocument: OpenDocument, selection: Bounds | undefined): void {
  const { game } = openDocument;
  const form = new Form(game, 'Export a model');
  const work = openDocument.work();
  const { city } = work;
  const area = selectOf({
    ...(selection && { selection: `The selection, ${sizeOf(selection)}` }),
    city: `The whole city, ${sizeOf(city.grid)}`,
  });
  const detail = selectOf({ near: 'Near: everything', far: 'Far: massing and windows' });
  const [collision, lights, tiles] = [0, 1, 2].map(() => el('input', { type: 'checkbox' }));
  const progress = el('progress', { hidden: true, ariaLabel: 'Exporting' });

  let pausedAt = 0;
  const onProgress = async (share: number) => {
    if (performance.now() - pausedAt < WORK_SLICE) return;
    Object.assign(progress, { hidden: false, value: share });
    await new Promise((resolve) => setTimeout(resolve));
    if (!form.dialog.open) throw new Error('The export was cancelled.');
    pausedAt = performance.now();
  };
  const save = async () => {
    const { exportGlb } = await import('../../formats/glb/export.ts');
    const { parts, faults } = await exportGlb(city, game.world.survey.registry, createCanvas, {
      area: area.value === 'selection' ? selection : undefined,
      detail: detail.value as 'near' | 'far',
      collision: collision.checked,
      lights: lights.checked,
      tiles: tiles.checked ? TILES.usual : undefined,
      onProgress,
    });
    if (!form.dialog.open) return;
    download(`${fileStemOf(work)}.glb`, new Blob(parts, { type: 'model/gltf-binary' }));
    form.close();
    for (const fault of faults) game.say(describeFault(fault));
  };
  const advice = `A .glb in metres, for Blender or a game engine.${selection ? '' : ' To export a part, select it first.'}`;
  const extras = Object.entries({
    'Collision meshes': collision,
    'A light for each lamp': lights,
    'Tiles that an engine can cull': tiles,
  }).map(([words, box]) => el('label', { className: 'check' }, box, words));
  form.show(
    [aside(advice), row(field('Area', area), field('Detail', detail)), ...extras, progress],
    form.button('Export', save),
  );
}
