import { defaultsOf } from '../../metropolis/growth/settings.ts';
import { overlap } from '../../metropolis/poster/drawing.ts';
import { measureWith } from '../../metropolis/poster/lettering.ts';
import { chartOf } from '../../metropolis/poster/map/chart.ts';
import { Gazetteer } from '../../metropolis/poster/map/gazetteer.ts';
import { drawMap, paperFor, titleOf } from '../../metropolis/poster/map/print.ts';
import { paletteOf } from '../../metropolis/poster/palettes.ts';
import { STYLE } from '../../metropolis/recipe.ts';
import { cityNameFrom } from '../../notes/city-name.ts';
import { placeOf, travel } from '../../world/player.ts';
import { closeButton } from '../controls.ts';
import { showDialog } from '../dialog.ts';
import { el, isTouch } from '../dom.ts';
import type { Game } from '../game.ts';
import { repeatable } from '../presses.ts';
import { createPen } from '../studio/png-backend.ts';
import { printControls } from '../studio/print.ts';
import { MapCamera } from './camera.ts';
import { listenForGestures } from './gestures.ts';
import { listenForKeys } from './keys.ts';
import { showNotes } from './notes.ts';
import { MapPainter, type Overlay } from './painter.ts';
import { paletteList } from './palette-list.ts';
import { type Found, searchBox } from './search.ts';
import './map.css';

/** In CSS pixels a metre. A city that does not fit at this scale opens on the player's part, where names can be read. */
const OPENING_SCALE = 1;
const ZOOM_STEP = 1.6;
const KEY_PIXELS = 80;
/** What was found is shown with this much of the view round it, and at least this many cells. */
const FOUND_SURROUNDINGS = 1.5;
const FOUND_CELLS = 24;

/**
 * Shows the city as it is now, over the game, until the player leaves or picks a place.
 * `grownFrom` is the name of the poster that the player came from, if any.
 */
export function openMap(game: Game, grownFrom: string | null): void {
  const { world } = game;
  const { cellSize } = world.city;
  const name = game.title ?? '';
  const chart = chartOf(world.city, world.survey.registry);
  const gazetteer = new Gazetteer(chart, measureWith(createPen(1, 1)));
  const title = titleOf(world.city, name || 'CityKit');
  const canvas = el('canvas', { role: 'img', ariaLabel: 'The map of the city', tabIndex: 0, autofocus: true });
  const aim = el('div', { className: 'aim', ariaHidden: 'true' }, el('kbd', {}, 'Enter'));
  const camera = new MapCamera(chart.field);
  let painter: MapPainter | undefined;

  const moving =
    <Arguments extends unknown[]>(move: (...values: Arguments) => void) =>
    (...values: Arguments) => {
      move(...values);
      painter?.request();
      const [left, top] = camera.aimInView;
      aim.style.translate = `${left}px ${top}px`;
    };
  const pan = moving((right: number, down: number) => camera.pan(right, down));
  const zoom = moving((factor: number, left: number, top: number) => camera.zoom(factor, left, top));
  const zoomBy = moving((steps: number) => camera.aimAt(...camera.aim, camera.scale * ZOOM_STEP ** steps));
  const moveAim = moving((right: number, down: number) => {
    const metres = KEY_PIXELS / camera.scale;
    camera.aimAt(camera.aim[0] + right * metres, camera.aim[1] + down * metres);
  });
  const player = placeOf(world);
  const overlay: Overlay = { player, notes: [] };
  const { legend, traced } = showNotes(game.notes, gazetteer, overlay, () => dialog.open && painter?.request());
  const findPlayer = moving(() => camera.aimAt(player.x, player.z, camera.scale * ZOOM_STEP));

  let chosen: Found | undefined;
  function goTo(x: number, z: number): void {
    if (!overlap(chart.field, [x, z, 0, 0])) return;
    const isChosen = chosen && Math.hypot(chosen.at[0] - x, chosen.at[1] - z) < cellSize / 2;
    travel(world, (isChosen && chosen?.before) || { x, z, heading: player.heading }, true);
    dialog.close();
  }

  function paintIn(palette: string): void {
    painter?.stop();
    painter = new MapPainter(canvas, camera, gazetteer, paletteOf(palette), title, overlay);
    painter.request();
  }

  const show = moving((found: Found | undefined) => {
    chosen = found;
    overlay.found = found?.entry;
    if (!found) return;
    const [, , across = 0, down = 0] = found.entry?.box ?? [];
    const scaleFor = (pixels: number, side: number) =>
      pixels / Math.max(side * FOUND_SURROUNDINGS, FOUND_CELLS * cellSize);
    camera.aimAt(
      found.at[0],
      found.at[1],
      Math.min(scaleFor(canvas.clientWidth, across), scaleFor(canvas.clientHeight, down)),
    );
    if (!isTouch()) dialog.classList.add('keyed');
    canvas.focus();
  });
  const search = searchBox(gazetteer, player, { show, go: ({ at }) => goTo(at[0], at[1]) });

  async function drawn() {
    await traced;
    const size = paperFor(chart);
    return { drawing: drawMap(gazetteer, { palette: palettes.value, style: defaultsOf(STYLE), size, title }), size };
  }

  const hint = el(
    'p',
    { className: 'muted' },
    'Pick a place to go there.',
    el('span', { className: 'keys' }, ' Arrows and Enter work too.'),
  );
  const failure = el('p', { className: 'error', role: 'alert', hidden: true });
  function report(problem: string): void {
    Object.assign(failure, { hidden: !problem, textContent: problem });
    // A poster goes on being drawn after the map has closed.
    if (problem && !dialog.open) game.say(problem);
  }
  const palettes = paletteList(grownFrom, paintIn);
  const button = (label: string, text: string, onclick: () => void) =>
    el('button', { ariaLabel: label, title: label, onclick }, text);
  const bar = el(
    'footer',
    {},
    failure,
    hint,
    el(
      'div',
      {},
      repeatable(button('Zoom out', '−', () => zoomBy(-1))),
      repeatable(button('Zoom in', '+', () => zoomBy(1))),
      repeatable(button('Find me', 'Find me', findPlayer)),
      palettes,
    ),
    printControls(() => ({ name: `${cityNameFrom(name || title)}-map`, subject: drawn() }), report),
  );
  const close = closeButton(() => dialog.close());
  const dialog: HTMLDialogElement = el(
    'dialog',
    { className: 'map', ariaLabel: 'Map' },
    search.element,
    canvas,
    legend,
    aim,
    bar,
    close,
  );

  const fit = moving(() => {
    canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
    canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
    camera.resize(canvas.clientWidth, canvas.clientHeight);
  });
  const resizing = new ResizeObserver(fit);
  // The map hides the city, so no time goes on drawing it.
  const wasPaused = game.paused;
  game.paused = true;
  dialog.onclose = () => {
    resizing.disconnect();
    painter?.stop();
    game.paused = wasPaused;
  };

  document.exitPointerLock?.();
  showDialog(game.overlay, dialog);
  listenForGestures(canvas, { pan, zoom, tap: (left, top) => goTo(...camera.placeAt(left, top)) });
  listenForKeys(dialog, canvas, { moveAim, zoomBy, go: () => goTo(...camera.aim), search: () => search.input.focus() });
  fit();
  moving(() => camera.look(player.x, player.z, OPENING_SCALE))();
  paintIn(palettes.value);
  resizing.observe(canvas);
}
