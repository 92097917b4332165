import { messageOf, quote } from '../../city/refusal.ts';
import { el } from '../../ui/dom.ts';
import { readFile } from '../keeping/files.ts';
import type { Workshop } from '../workshop.ts';
import { Form, tell } from './form.ts';

function mayDiscard(workshop: Workshop): Promise<boolean> {
  const form = new Form(workshop.game, 'Your work is not saved');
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
          `This browser cannot keep a draft, so your changes to ${quote(workshop.desk.title)} would be lost.`,
        ),
      ],
      form.button('Cancel', () => form.close()),
      form.button('Discard them', goOn),
      form.button('Download first', () => {
        workshop.download();
        goOn();
      }),
    );
  });
}

/** Opens another city, unless that would lose work that the designer wants. `open` returns whether a draft was left. */
export async function switchCity(workshop: Workshop, open: () => boolean | Promise<boolean>): Promise<boolean> {
  const { desk, game } = workshop;
  if (!(await desk.isKept()) && !(await mayDiscard(workshop))) return false;
  const { title } = desk;
  if (await open()) game.say(`Your draft of ${quote(title)} is kept under Open.`);
  return true;
}

export function goHome(workshop: Workshop): void {
  switchCity(workshop, () => workshop.desk.openHome()).catch((error) => workshop.game.say(messageOf(error)));
}

/** A file that cannot be read leaves the open city as it was. */
export async function openFile(workshop: Workshop, file: File): Promise<void> {
  const { desk, game } = workshop;
  try {
    const { report, ...work } = await readFile(file, game.world.survey.registry);
    if (!(await switchCity(workshop, () => desk.open(work)))) return;
    workshop.paintWhole();
    if (report.length > 0) tell(game, 'Imported', ...report);
  } catch (error) {
    tell(game, 'That file cannot be opened', `${quote(file.name)}: ${messageOf(error)}`, 'The open city is as it was.');
  }
}
