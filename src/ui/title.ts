import type { CityWords } from '../city/words.ts';
import { el } from './dom.ts';

/** A greeting of up to this many characters can be read in the moment for which the title shows. */
const LONGEST_MOTTO = 70;

/** Whether a city's greeting goes under its title, and so needs no card. */
export const isMotto = ({ title, about }: CityWords): boolean =>
  title !== '' && about.length <= LONGEST_MOTTO && !about.includes('\n');

/** A city with a title shows that, in place of the game's own, for as long as it takes to appear. */
export function showTitle(city: CityWords): void {
  if (city.title === '') return;
  const lines = [
    el('div', { className: 'named', ariaHidden: 'true', dir: 'auto' }, city.title),
    el('p', { dir: 'auto' }, isMotto(city) && city.about),
  ];
  document.querySelector('#title')?.replaceChildren(...lines);
}
