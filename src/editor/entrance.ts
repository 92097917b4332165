import { EyeSystem } from '../systems/eye.ts';
import { el, holdsKeyboard } from '../ui/dom.ts';
import type { Game } from '../ui/game.ts';
import { oneAtATime } from '../ui/presses.ts';
import { draftInAddress } from '../ui/query.ts';
import { recall } from '../ui/tab-memory.ts';
import { travel, type Viewpoint } from '../world/player.ts';
import { addressOf, ownDraft } from './drafts/address.ts';
import { Claims } from './drafts/claims.ts';
import { onDroppedFile } from './dropping.ts';
import type { EditorApp } from './editor-app.ts';
import './loading.css';

/** Says what is on its way, for as long as it is. */
function loadingNotice({ overlay }: Game, what: string): (loading: boolean) => void {
  const notice = el('p', { className: 'editor-loading panel', role: 'status' }, `Loading ${what}…`);
  return (loading) => (loading ? overlay.append(notice) : notice.remove());
}

/** Binds the editor's keys. The editor itself is fetched when one of them is first used. `place` is the address's. */
export async function offerEditor(game: Game, place: Viewpoint | undefined): Promise<void> {
  const claims = new Claims();
  const named = draftInAddress();
  const own = named ?? recall(ownDraft(addressOf(game.publication?.name)));
  claims.claim(own);

  let app: EditorApp | undefined;
  const load = async () => {
    if (app) return app;
    const loaded = await import('./editor-app.ts');
    app ??= new loaded.EditorApp(game, claims);
    return app;
  };
  const resume = async () => {
    const opened = await load();
    await opened.openDocument.resume();
    return opened;
  };

  const togglePainting = oneAtATime(async () => (await resume()).togglePainting(), loadingNotice(game, 'paint mode'));
  let inspector: { close(): void } | undefined;
  const openInspector = oneAtATime(
    async () => {
      const [{ showInspector }, opened] = await Promise.all([import('./inspector/index.ts'), resume()]);
      inspector = await showInspector(game, opened.session, {
        close: inspect,
        download: () => opened.download(),
        publish: () => opened.publish(),
        open: (file) => opened.open(file),
      });
    },
    loadingNotice(game, 'the Inspector'),
  );
  function inspect(): void {
    if (inspector) inspector.close();
    else openInspector();
    inspector = undefined;
  }
  // A visitor who has no draft in this tab downloads the city that they see.
  const download = oneAtATime(async () => (await (own ? resume() : load())).download());

  const author = oneAtATime(
    async (act: 'writeOrEdit' | 'showList') => {
      const [{ authoringFor }, opened] = await Promise.all([import('./own-notes/index.ts'), resume()]);
      // A draft that has just come back may have moved the player, and the gaze has to follow before they aim.
      EyeSystem(game.world);
      if (game.notes && !holdsKeyboard(null)) authoringFor(opened, game.notes)[act]();
    },
    loadingNotice(game, 'the city’s notes'),
  );
  game.writeCityNotes = () => author('showList');

  game.actions.add(
    { key: 'K', label: 'Write the city’s own note', mode: 'walk', run: () => author('writeOrEdit') },
    { key: 'P', label: 'Paint', mode: 'walk', inBar: true, run: togglePainting },
    { key: 'P', label: 'Walk', mode: 'paint', inBar: true, run: togglePainting },
    { key: 'I', label: 'Inspector', mode: 'walk', run: inspect },
    { key: 'I', label: 'Inspector', mode: 'paint', inBar: true, run: inspect },
    { key: 'Ctrl+Z', label: 'Undo', run: () => app?.undo() },
    { key: 'Ctrl+Shift+Z', label: 'Redo', run: () => app?.redo() },
    { key: 'Ctrl+Y', label: 'Redo', mode: 'paint', run: () => app?.redo() },
    { key: 'Ctrl+S', label: 'Download the city', run: download },
  );

  onDroppedFile(document.documentElement, async (file) => (await load()).open(file));

  if (named) {
    await resume();
    if (place && game.edited) travel(game.world, place);
  } else if (own) game.say('You have a draft here. Paint (P) to go on with it.');
}
