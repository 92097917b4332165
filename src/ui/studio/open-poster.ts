import { messageOf } from '../../city/refusal.ts';
import { NAME_PATTERN, readRecipe } from '../../metropolis/recipe.ts';
import type { Studio } from './studio.ts';

/** A poster also has its name as its title, this near the start of the file. */
const TITLE_BYTES = 1024;

/** Regrows a poster from its file's name or, when it has been renamed, from its title. */
export async function openPoster(studio: Studio, file: File): Promise<void> {
  try {
    const title = NAME_PATTERN.test(file.name) ? null : NAME_PATTERN.exec(await file.slice(0, TITLE_BYTES).text());
    studio.revise(() => readRecipe(title?.[0] ?? file.name));
  } catch (error) {
    studio.report(messageOf(error));
  }
}

export function acceptDrops(studio: Studio): void {
  const hover = (over: boolean) => document.body.classList.toggle('dropping', over);
  addEventListener('dragover', (event) => {
    event.preventDefault();
    hover(true);
  });
  addEventListener('dragleave', () => hover(false));
  addEventListener('drop', (event) => {
    hover(false);
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    openPoster(studio, file);
  });
}
