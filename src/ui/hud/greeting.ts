import type { System } from '../../world/world.ts';
import { closeButton } from '../controls.ts';
import { el } from '../dom.ts';
import type { Game } from '../game.ts';
import { withScrollSign } from '../scroll-sign.ts';
import { isMotto } from '../title.ts';

/** The greeting leaves once the visitor has walked this many metres, or has had time to read it. */
const WALKED = 12;
const LEAST_SECONDS = 12;
const SECONDS_A_CHARACTER = 0.07;

/**
 * Shows what a city says about itself, once, unless that was short enough to go under its title. Returns the system
 * that fades the card, and keeps the page's title the city's.
 */
export function addGreeting(game: Game): System {
  const { world, overlay } = game;
  const { title, about } = world.city;
  const leave = () => card.classList.add('done');
  const card = el(
    'aside',
    { className: 'greeting', ariaLabel: 'About this city' },
    withScrollSign(
      el(
        'div',
        {},
        title !== '' && el('h2', { dir: 'auto' }, title),
        el('p', { className: 'about', dir: 'auto' }, about),
      ),
    ),
    closeButton(leave),
  );
  if (about.trim() !== '' && !isMotto(world.city)) overlay.append(card);
  let secondsLeft = LEAST_SECONDS + about.length * SECONDS_A_CHARACTER;
  let shown: string | undefined;

  return function TitleSystem({ city, components, player, time }) {
    secondsLeft -= Math.min(time.delta, 1);
    const isOver = secondsLeft < 0 || components.Walker.walked[player] > WALKED || city.about !== about;
    if (isOver && !card.matches('.done, :hover, :focus-within')) leave();
    const wanted = city.title || (game.title ? `${game.title} · CityKit` : 'CityKit');
    if (wanted === shown) return;
    shown = document.title = wanted;
    overlay.querySelector('h1.unseen')?.replaceChildren(wanted);
  };
}
