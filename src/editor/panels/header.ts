import { quote } from '../../city/refusal.ts';
import { textButton } from '../../ui/controls.ts';
import { el } from '../../ui/dom.ts';
import { keysOf } from '../../ui/hud/key-names.ts';
import { repeatable } from '../../ui/presses.ts';
import { showTitle } from '../dialogs/city-words.ts';
import { showExport } from '../dialogs/export.ts';
import { showGrow, showNew } from '../dialogs/new-city.ts';
import { showOpen } from '../dialogs/open.ts';
import { showPublish } from '../dialogs/publish.ts';
import { goHome } from '../dialogs/switching.ts';
import { downloadCity } from '../drafts/files.ts';
import type { OpenDocument } from '../drafts/open-document.ts';
import { headingOf } from '../drafts/work.ts';
import type { Editor } from '../editor.ts';
import { redo, undo } from '../systems.ts';
import { watch } from '../watch.ts';
import { iconButton, type Panel } from './controls.ts';

function stateOf({ game, unsaved }: OpenDocument): string {
  if (game.edited) return unsaved ? 'Draft, not saved' : 'Draft';
  return game.publication ? `Published, revision ${game.publication.revision}` : 'Unchanged';
}

function wayBack({ game, home, isOfHome }: OpenDocument): string {
  if (game.publication) return 'Back to published';
  return isOfHome ? 'Back to the original' : `Back to ${quote(headingOf(home))}`;
}

/** Tells a walker that this is not the city that others see. It refreshes in both modes. */
export function createDraftNotice(openDocument: OpenDocument): Panel {
  const { game } = openDocument;
  const state = el('strong');
  const back = textButton('', () => goHome(openDocument));
  const publish = textButton('Publish…', () => showPublish(openDocument));
  const element = el('aside', { className: 'draft-notice', ariaLabel: 'Draft', hidden: true }, state, publish, back);
  const refresh = watch(
    () => [game.world.mode, game.edited, stateOf(openDocument), wayBack(openDocument)],
    () => {
      element.hidden = game.world.mode === 'paint' || !game.edited;
      state.textContent = stateOf(openDocument);
      back.textContent = wayBack(openDocument);
    },
  );
  return { element, refresh };
}

/** The city's name and state, its menu, and undo. */
export function createHeader(openDocument: OpenDocument, editor: Editor): Panel {
  const { game, session } = openDocument;
  const item = (text: string, run: () => void, key?: string) => {
    const button = textButton(text, () => {
      menu.hidePopover();
      run();
    });
    if (key) button.append(el('span', { ariaHidden: 'true' }, ...keysOf(key)));
    return button;
  };
  const backItem = item('', () => goHome(openDocument));
  const menu = el(
    'div',
    { className: 'menu panel', popover: 'auto' },
    item('New…', () => showNew(openDocument)),
    item('Open…', () => showOpen(openDocument), 'Ctrl+O'),
    item('Grow…', () => showGrow(openDocument)),
    el('hr'),
    item('Title and greeting…', () => showTitle(openDocument)),
    el('hr'),
    item('Download', () => downloadCity(openDocument.work()), 'Ctrl+S'),
    item('Export .glb…', () => showExport(openDocument, editor.selection?.box)),
    item('Publish…', () => showPublish(openDocument)),
    backItem,
  );
  const opener = Object.assign(
    iconButton('Menu', undefined, () => {}),
    { popoverTargetElement: menu },
  );
  const title = el('h1', { dir: 'auto' });
  const state = el('span');
  const back = textButton('', () => goHome(openDocument), 'back');
  const undoing = repeatable(iconButton('Undo', 'Ctrl+Z', () => undo(editor)));
  const redoing = repeatable(iconButton('Redo', 'Ctrl+Shift+Z', () => redo(editor)));
  const publish = textButton('Publish', () => showPublish(openDocument), 'publish');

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
    el('div', { className: 'history panel' }, undoing, redoing),
  );
  const refresh = watch(
    () => [openDocument.heading, wayBack(openDocument), stateOf(openDocument), session.undoLabel, session.redoLabel],
    () => {
      title.textContent = openDocument.heading;
      state.textContent = stateOf(openDocument);
      state.className = openDocument.unsaved ? 'error' : game.edited ? 'draft' : '';
      back.textContent = backItem.textContent = wayBack(openDocument);
      back.hidden = backItem.hidden = !game.edited;
      publish.classList.toggle('primary', game.edited);
      for (const [button, label] of [
        [undoing, session.undoLabel],
        [redoing, session.redoLabel],
      ] as const) {
        button.disabled = label === undefined;
        button.lastChild?.firstChild?.replaceWith(`${button.ariaLabel} ${label ?? ''}`);
      }
    },
  );
  return { element, refresh };
}
