import { createCity, GRASS, SIDEWALK } from '../../city/city.ts';
import { MAX_SIDE, packCell, VOID } from '../../city/grid.ts';
import { formLand, type Landform } from '../../shaping/landforms.ts';
import { el } from '../../ui/dom.ts';
import { growInBackground, grownTitle } from '../../ui/grow.ts';
import type { OpenDocument } from '../drafts/open-document.ts';
import { NEW_CITY, type Work } from '../drafts/work.ts';
import { aside, Form, field, numberInput, row, selectOf } from './form.ts';
import { switchCity } from './switching.ts';

/** Cells a side. */
const NEW_SIDE = 32;
const GROWN = { usual: 128, least: 32 };
/** Seeds that are offered are short enough to remember. */
const OFFERED_SEEDS = 10_000;

function sizeFields(usual: number, least: number) {
  const [width, height] = [numberInput(usual, least, MAX_SIDE), numberInput(usual, least, MAX_SIDE)];
  return { width, height, fields: [field('Width', width), field('Length', height)] };
}

async function begin(openDocument: OpenDocument, form: Form, work: Work): Promise<void> {
  if (form.dialog.open && (await switchCity(openDocument, () => openDocument.open(work)))) form.close();
}

export function showNew(openDocument: OpenDocument): void {
  const form = new Form(openDocument.game, 'New city');
  const { width, height, fields } = sizeFields(NEW_SIDE, 1);
  const ground = selectOf({ grass: 'Grass', paving: 'Paving', sea: 'Open water' });
  const land = selectOf({ flat: 'Flat', hill: 'A hill', valley: 'A valley', bay: 'A bay' });
  // Open water has no shape.
  ground.onchange = () => {
    land.disabled = ground.value === 'sea';
    if (land.disabled) land.value = 'flat';
  };
  const create = () => {
    const city = createCity(width.valueAsNumber, height.valueAsNumber);
    city.grid.cells.fill(packCell([GRASS, SIDEWALK, VOID][ground.selectedIndex]));
    if (land.value !== 'flat') formLand(city, land.value as Landform, Math.floor(Math.random() * OFFERED_SEEDS));
    return begin(openDocument, form, { city, title: NEW_CITY });
  };
  form.show(
    [
      aside('Sizes are in cells of 6 m. You can grow or shrink any side later.'),
      row(...fields),
      row(field('Land', land), field('Ground', ground)),
    ],
    form.button('Create', create),
  );
}

export function showGrow(openDocument: OpenDocument): void {
  const form = new Form(openDocument.game, 'Grow a city');
  const { width, height, fields } = sizeFields(GROWN.usual, GROWN.least);
  const seed = el('input', {
    inputMode: 'numeric',
    required: true,
    value: `${Math.floor(Math.random() * OFFERED_SEEDS)}`,
  });
  const land = selectOf({ shaped: 'Hills and bends', flat: 'Square and flat' });
  const grow = async () => {
    const request = { seed: seed.value.trim(), size: `${width.value}x${height.value}` };
    const flat = land.value === 'flat';
    const city = await growInBackground({ ...request, flat });
    const query = `${new URLSearchParams({ ...request, ...(flat && { flat: '1' }) })}`;
    await begin(openDocument, form, { city, title: grownTitle(request), query });
  };
  form.show(
    [
      aside('A coast, streets, districts and parks grow from a seed, into a city that you can paint.'),
      row(field('Seed', seed), ...fields),
      row(field('Land', land)),
    ],
    form.button('Grow', grow),
  );
}
