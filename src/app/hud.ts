import { Loudspeaker } from '../audio/loudspeaker.ts';
import { AdaptiveResolution } from '../stage/resolution.ts';
import { createInputSystem } from '../systems/input.ts';
import { loadSystems } from '../systems/schedule.ts';
import { createSoundSystem } from '../systems/sound.ts';
import { isEmbedded } from '../ui/embedded.ts';
import type { Game } from '../ui/game.ts';
import { addBar } from '../ui/hud/bar.ts';
import { openFullPage } from '../ui/hud/embed.ts';
import { showHelp } from '../ui/hud/help.ts';
import { addHints } from '../ui/hud/hints.ts';
import { addNotices } from '../ui/hud/notices.ts';
import { addPhotoMode, savePicture } from '../ui/hud/photo.ts';
import { addPlaceName } from '../ui/hud/place-name.ts';
import { Settings } from '../ui/hud/settings.ts';
import { showSettings } from '../ui/hud/settings-sheet.ts';
import { createControls, followPointerKind } from '../ui/input/controls.ts';
import { releasePressedButtons } from '../ui/input/focus.ts';
import { keepPlaceInAddress } from '../ui/input/place.ts';
import { guardPresses } from '../ui/presses.ts';
import type { System } from '../world/world.ts';
import { followAddress } from './follow-address.ts';
import '../ui/hud/hud.css';
import '../ui/hud/greeting.css';
import '../ui/hud/sheet.css';

/** The picture is never drawn coarser than this many pixels to a CSS pixel, nor below this share of the screen's own. */
const LOWEST = { density: 0.6, share: 0.35 };

function followPreferences({ world }: Game, settings: Settings): void {
  const system = matchMedia('(prefers-reduced-motion)');
  const apply = () => {
    const { fov, headBob, reducedMotion: choice } = settings.values;
    const reducedMotion = choice === 'system' ? system.matches : choice === 'on';
    Object.assign(world.preferences, { fov, reducedMotion, headBob: headBob && !reducedMotion });
    document.body.classList.toggle('still', reducedMotion);
  };
  system.addEventListener('change', apply);
  settings.follow(apply);
}

function followQuality(game: Game, settings: Settings): System {
  let adaptive = new AdaptiveResolution();
  let chosen = 'auto';
  settings.follow(({ quality }) => {
    if (quality === chosen) return;
    chosen = quality;
    adaptive = new AdaptiveResolution();
    game.stage.resolution = 1;
    game.stage.city.renderer.effects = quality !== 'low';
  });
  return function ResolutionSystem({ time }) {
    // Frames that are stepped by hand say nothing of the machine's pace.
    if (game.paused || chosen === 'high') return;
    adaptive.frame(time.delta, Math.min(1, Math.max(LOWEST.share, LOWEST.density / devicePixelRatio)));
    game.stage.resolution = adaptive.resolution;
  };
}

function followMode(changed: () => void): System {
  const { dataset } = document.body;
  return function ModeSystem({ mode }) {
    if (dataset.mode === mode) return;
    dataset.mode = mode;
    changed();
  };
}

function followView(game: Game, changed: () => void): void {
  new IntersectionObserver((sightings) => {
    game.isInView = sightings[sightings.length - 1].isIntersecting;
    changed();
  }).observe(game.canvas);
}

/** All that lies between the player and the city: input, sound, settings and the interface around the picture. */
export function start(game: Game): void {
  const { world, overlay, actions } = game;
  // In this order, as a press that the guard drops may still have moved the focus.
  releasePressedButtons();
  guardPresses();
  const settings = new Settings();
  const speaker = new Loudspeaker();
  const setVolume = () => speaker.setVolume(settings.values.sound && game.isInView ? settings.values.volume / 100 : 0);
  settings.follow(setVolume);
  if (isEmbedded) {
    followView(game, setVolume);
    actions.add({ key: 'U', label: 'Open the full page', inBar: true, run: () => openFullPage(game) });
  }
  followPreferences(game, settings);
  followPointerKind();
  const controls = createControls(game, () => settings.values);
  keepPlaceInAddress(world);
  followAddress(game);

  const togglePhotoMode = addPhotoMode(game);
  const toggleSound = () => settings.set('sound', !settings.values.sound);
  actions.add(
    { key: 'F', label: 'Photo mode', mode: 'walk', inBar: true, run: () => togglePhotoMode() },
    { key: 'C', label: 'Save a picture', mode: 'walk', run: () => savePicture(game) },
    { key: 'V', label: 'Sound on or off', mode: 'walk', inBar: true, run: toggleSound },
    { key: 'O', label: 'Settings', inBar: true, run: () => showSettings(overlay, settings) },
    { key: '?', label: 'Help', inBar: true, run: () => showHelp(game) },
  );
  const redrawBar = addBar(game, settings);

  const showing = {
    ModeSystem: followMode(() => {
      togglePhotoMode(false);
      redrawBar();
    }),
    HintSystem: addHints(game, controls.degreesTurned),
    NoticeSystem: addNotices(game),
    PlaceNameSystem: addPlaceName(overlay),
  };
  for (const system of Object.values(showing)) system(world);
  loadSystems(world, {
    ...showing,
    InputSystem: createInputSystem(controls),
    SoundSystem: createSoundSystem(speaker),
    ResolutionSystem: followQuality(game, settings),
  });
}
