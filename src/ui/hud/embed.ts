import { GROWN_BY } from '../../city/grown-by.ts';
import { copyField } from '../clipboard.ts';
import { el } from '../dom.ts';
import type { Game } from '../game.ts';
import { placeText } from '../input/place.ts';
import { draftInAddress } from '../query.ts';
import { sheet, showSheet } from './sheet.ts';

/** What a city's address says of the city and its sky. Nothing else of it is passed on. */
const PASSED_ON = ['city', ...GROWN_BY, 'time', 'weather'];

/** The game's own page, where the player stands. */
export function addressHere({ world, publication }: Game): URL {
  const url = new URL(location.href);
  url.search = `${new URLSearchParams([...url.searchParams].filter(([name]) => PASSED_ON.includes(name)))}`;
  if (publication) url.searchParams.set('city', publication.name);
  url.hash = `at=${placeText(world)}`;
  return url;
}

/** From a frame, opens the game in a tab of its own. `parts` are added to the address's fragment. */
export function openFullPage(game: Game, ...parts: (string | false)[]): void {
  open([addressHere(game), ...parts.filter(Boolean)].join('&'), '_blank', 'noopener');
}

function lineToPaste(game: Game): string {
  const url = addressHere(game);
  url.search = [url.search, 'embed'].filter(Boolean).join('&');
  const frame = el('iframe', { title: document.title, width: '800', height: '450', loading: 'lazy' });
  frame.setAttribute('style', 'border: 0; max-width: 100%');
  frame.setAttribute('src', url.href);
  return frame.outerHTML;
}

/** Gives the line that shows this city, from this place, in another site's page. */
export function showEmbedLine(game: Game): void {
  const say = (words: string, className = '') => el('p', { className }, words);
  const field = el('input', { readOnly: true, value: lineToPaste(game), ariaLabel: 'The line to paste' });
  field.onfocus = () => field.select();
  const copy = el('button', { className: 'primary', onclick: () => copyField(field, copy) }, 'Copy');
  const content = draftInAddress()
    ? [say('This city is in this browser alone. Publish it, and then any page can show it.')]
    : [
        say('Paste this line into any page. Visitors start where you stand, and can walk, use the map and read notes.'),
        ...(game.edited ? [say('They see the city without the changes that you have not published.', 'muted')] : []),
        el('footer', {}, field, copy),
      ];
  const dialog = sheet('Put it in your page', ...content);
  dialog.classList.add('with-link');
  showSheet(game.overlay, dialog);
}
