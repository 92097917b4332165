import { capitalised } from '../../formats/words.ts';
import { isOwn, PALETTES } from '../../metropolis/poster/palettes.ts';
import { readRecipe } from '../../metropolis/recipe.ts';
import { el } from '../dom.ts';

/** The player's last choice, for the next time that the map opens. */
let chosen: string | undefined;

/** The map's palettes. It starts on that of the poster which the city was `grownFrom`, even if those are own colours. */
export function paletteList(grownFrom: string | null, onChoice: (palette: string) => void): HTMLSelectElement {
  const first = grownFrom === null ? 'map' : readRecipe(grownFrom).palette;
  const options = [...new Set([...Object.keys(PALETTES), first])].map((value) =>
    el(
      'option',
      { value, selected: value === (chosen ?? first) },
      `${isOwn(value) ? 'Own' : capitalised(value)} palette`,
    ),
  );
  const list = el('select', { ariaLabel: 'Palette' }, ...options);
  list.onchange = () => {
    chosen = list.value;
    onChoice(chosen);
  };
  return list;
}
