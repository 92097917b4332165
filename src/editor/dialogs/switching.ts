import { messageOf, quote } from '../../city/refusal.ts';
import { el } from '../../ui/dom.ts';
import { oneAtATime } from '../../ui/presses.ts';
import { downloadCity, isElevationFile, readElevation, readFile } from '../drafts/files.ts';
import type { OpenDocument } from '../drafts/open-document.ts';
import { applyStyle, isStyleFile, readStyleFile } from '../styling.ts';
import { Form, tell } from './form.ts';

function mayDiscard(openDocument: OpenDocument): Promise<boolean> {
  const form = new Form(openDocument.game, 'Your work is not saved');
  return new Promise((resolve) => {
    const goOn = () => {
      resolve(true);
      form.close();
    };
    form.dialog.addEventListener('close', () => resolve(false));
    form.show(
      [
        el(
          'p',
          {},
          `This browser cannot keep a draft, so your changes to ${quote(openDocument.heading)} would be lost.`,
        ),
      ],
      form.button('Cancel', () => form.close()),
      form.button('Discard them', goOn),
      form.button('Download first', () => {
        downloadCity(openDocument.work());
        goOn();
      }),
    );
  });
}

/** Opens another city, unless that would lose work that the designer wants. `open` returns whether a draft was left. */
export async function switchCity(openDocument: OpenDocument, open: () => boolean | Promise<boolean>): Promise<boolean> {
  const { game } = openDocument;
  if (!(await openDocument.isKept()) && !(await mayDiscard(openDocument))) return false;
  const { heading } = openDocument;
  if (await open()) game.say(`Your draft of ${quote(heading)} is kept under Open.`);
  return true;
}

export const goHome = oneAtATime((openDocument: OpenDocument) =>
  switchCity(openDocument, () => openDocument.openHome()).catch((error) => openDocument.game.say(messageOf(error))),
);

/** Opens a city, or the open one with a GeoTIFF's heights, or applies a style. A file that cannot be read leaves the open city as it was. */
export async function openFile(openDocument: OpenDocument, file: File): Promise<void> {
  const { game } = openDocument;
  try {
    const { registry } = game.world.survey;
    if (await isStyleFile(file)) {
      const style = await readStyleFile(file, registry);
      await openDocument.resume();
      return game.say(applyStyle(openDocument.session, style));
    }
    const isGround = await isElevationFile(file);
    if (isGround) await openDocument.resume();
    const { report, city, title } = isGround
      ? await readElevation(file, openDocument.work(), registry)
      : await readFile(file, registry);
    if (!(await switchCity(openDocument, () => openDocument.open({ city, title })))) return;
    if (report.length > 0) tell(game, 'Imported', ...report);
  } catch (error) {
    tell(game, 'That file cannot be opened', `${quote(file.name)}: ${messageOf(error)}`, 'The open city is as it was.');
  }
}
