// Without it, selecting a mesh throws.
import '@babylonjs/core/Engines/AbstractEngine/abstractEngine.query.js';
import { ShowInspector } from '@babylonjs/inspector';
import type { Game } from '../../ui/game.ts';
import type { Session } from '../session.ts';
import { Model } from './model.ts';
import { cityService } from './service.tsx';
import './inspector.css';

/** These panes load from other hosts, or import and export scenes, which a city is not. */
const HIDDEN_PANES = ['Debug', 'Tools', 'Project Authoring'];
/** In a narrower window the Scene Explorer starts folded away, to leave room for the city. */
const ROOM_FOR_BOTH_PANES_PX = 1500;

let open: ReturnType<typeof ShowInspector> | undefined;

export async function toggleInspector(game: Game, session: Session): Promise<void> {
  const closing = open;
  open = undefined;
  document.body.classList.toggle('inspecting', !closing);
  if (closing) return closing.dispose();

  document.exitPointerLock?.();
  open = ShowInspector(game.stage.scene, {
    serviceDefinitions: [cityService(new Model(game, session, () => toggleInspector(game, session)))],
    sidePaneRemapper: (pane) => (HIDDEN_PANES.includes(pane.key) ? null : pane),
    leftPaneDefaultCollapsed: innerWidth < ROOM_FOR_BOTH_PANES_PX,
    themeMode: 'dark',
    showThemeSelector: false,
    disableTeachingMoments: true,
    // The stage sizes its own picture.
    autoResizeEngine: false,
  });
}
