import { textButton } from '../../ui/controls.ts';
import { el } from '../../ui/dom.ts';
import type { OpenDocument } from '../drafts/open-document.ts';
import { cityLines } from './city-list.ts';
import { draftLines } from './draft-list.ts';
import { Form } from './form.ts';
import { type Listing, remark } from './listing.ts';
import { openFile, switchCity } from './switching.ts';

const KINDS =
  'A .city.json, a .plan.txt, an .osm from OpenStreetMap, a GeoTIFF with the heights of the open place, or a style. Dropping it on the page works too.';

function filePicker({ form, openDocument }: Listing): HTMLElement {
  const picker = el('input', { type: 'file', hidden: true });
  picker.onchange = () => {
    const file = picker.files?.[0];
    if (!file) return;
    form.close();
    openFile(openDocument, file);
  };
  const choose = textButton('Choose a file…', () => picker.click(), 'primary');
  return el('div', { className: 'drop' }, choose, picker, el('span', { className: 'muted' }, KINDS));
}

function listOf(label: string, meanwhile: string, lines: Promise<HTMLElement[]>): HTMLElement {
  const list = el('ul', { ariaLabel: label }, remark(meanwhile));
  lines.then((items) => list.replaceChildren(...items));
  return list;
}

/** A file, a draft in this browser, a published city or one of its earlier revisions. */
export function showOpen(openDocument: OpenDocument): void {
  const form = new Form(openDocument.game, 'Open');
  const listing: Listing = {
    form,
    openDocument,
    showAll: () =>
      form.show([
        filePicker(listing),
        el('h3', {}, 'Drafts in this browser'),
        listOf('Drafts', 'Looking…', draftLines(listing)),
        el('h3', {}, 'Published'),
        listOf('Published', 'Asking the server…', cityLines(listing)),
      ]),
    async open(open) {
      if (await switchCity(openDocument, open)) form.close();
    },
  };
  listing.showAll();
}
