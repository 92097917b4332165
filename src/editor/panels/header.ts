import { el } from '../../ui/dom.ts';
import { keysOf } from '../../ui/frame/key-names.ts';
import { showExport } from '../dialogs/export.ts';
import { showGrow, showNew } from '../dialogs/new-city.ts';
import { showOpen } from '../dialogs/open.ts';
import { showPublish } from '../dialogs/publish.ts';
import { goHome } from '../dialogs/switching.ts';
import type { Editor } from '../editor.ts';
import { watch } from '../watch.ts';
import type { Workshop } from '../workshop.ts';
import { iconButton, type Panel, textButton } from './controls.ts';

function stateOf({ game, desk }: Workshop): string {
  if (game.edited) return desk.unsaved ? 'Draft, not saved' : 'Draft';
  return game.publication ? `Published, revision ${game.publication.revision}` : 'Unchanged';
}

const wayBack = ({ desk }: Workshop) => (desk.home.publication ? 'Back to published' : 'Back to the original');

/** Tells a walker that this is not the city that others see. It refreshes in both modes. */
export function createDraftNotice(workshop: Workshop): Panel {
  const { game } = workshop;
  const state = el('strong');
  const back = textButton('', () => goHome(workshop));
  const element = el('p', { className: 'draft-notice', hidden: true }, state, back);
  const refresh = watch(
    () => [game.world.mode, game.edited, stateOf(workshop), wayBack(workshop)],
    () => {
      element.hidden = game.world.mode === 'paint' || !game.edited;
      state.textContent = stateOf(workshop);
      back.textContent = wayBack(workshop);
    },
  );
  return { element, refresh };
}

/** The city's name and state, its menu, and undo. */
export function createHeader(workshop: Workshop, editor: Editor): Panel {
  const { game, desk, session } = workshop;
  const item = (text: string, run: () => void, key?: string) => {
    const button = textButton(text, () => {
      menu.hidePopover();
      run();
    });
    if (key) button.append(el('span', { ariaHidden: 'true' }, ...keysOf(key)));
    return button;
  };
  const backItem = item('', () => goHome(workshop));
  const menu = el(
    'div',
    { className: 'menu panel', popover: 'auto' },
    item('New…', () => showNew(workshop)),
    item('Open…', () => showOpen(workshop), 'Ctrl+O'),
    item('Grow…', () => showGrow(workshop)),
    el('hr'),
    item('Download', () => workshop.download(), 'Ctrl+S'),
    item('Export .glb…', () => showExport(workshop, editor.selection?.box)),
    item('Publish…', () => showPublish(workshop)),
    backItem,
  );
  const opener = Object.assign(
    iconButton('Menu', undefined, () => {}),
    { popoverTargetElement: menu },
  );
  const title = el('h1');
  const state = el('span');
  const back = textButton('', () => goHome(workshop), 'back');
  const undo = iconButton('Undo', 'Ctrl+Z', () => workshop.undo());
  const redo = iconButton('Redo', 'Ctrl+Shift+Z', () => workshop.redo());
  const publish = textButton('Publish', () => showPublish(workshop), 'publish');

  const element = el(
    'header',
    {},
    el(
      'div',
      { className: 'document panel' },
      opener,
      menu,
      el('div', { className: 'name' }, title, el('p', {}, state, back)),
      publish,
    ),
    el('div', { className: 'history panel' }, undo, redo),
  );
  const refresh = watch(
    () => [desk.title, desk.home, stateOf(workshop), session.undoLabel, session.redoLabel],
    () => {
      title.textContent = desk.title;
      state.textContent = stateOf(workshop);
      state.className = desk.unsaved ? 'error' : game.edited ? 'draft' : '';
      back.textContent = backItem.textContent = wayBack(workshop);
      back.hidden = backItem.hidden = !game.edited;
      publish.classList.toggle('primary', game.edited);
      for (const [button, label] of [
        [undo, session.undoLabel],
        [redo, session.redoLabel],
      ] as const) {
        button.disabled = label === undefined;
        button.lastChild?.firstChild?.replaceWith(`${button.ariaLabel} ${label ?? ''}`);
      }
    },
  );
  return { element, refresh };
}
