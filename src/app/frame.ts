import { Loudspeaker } from '../audio/loudspeaker.ts';
import type { System } from '../components/world.ts';
import { AdaptiveResolution } from '../systems/resolution.ts';
import { createSoundSystem } from '../systems/sound.ts';
import { addBar } from '../ui/frame/bar.ts';
import { showHelp } from '../ui/frame/help.ts';
import { addHints } from '../ui/frame/hints.ts';
import { addNotices } from '../ui/frame/notices.ts';
import { addPhotoMode, savePicture } from '../ui/frame/photo.ts';
import { Settings } from '../ui/frame/settings.ts';
import { showSettings } from '../ui/frame/settings-sheet.ts';
import type { Game } from '../ui/game.ts';
import { createControls, followPointerKind } from '../ui/input/controls.ts';
import { keepPlaceInAddress } from '../ui/input/place.ts';
import { placeIn } from './address.ts';
import '../ui/frame/frame.css';
import '../ui/frame/sheet.css';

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
    Object.assign(game.stage, { resolution: 1, effects: quality !== 'low' });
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

/** All that lies between the player and the city: input, sound, settings and the interface around the picture. */
export function start(game: Game): void {
  const { world, overlay, actions } = game;
  const settings = new Settings();
  const speaker = new Loudspeaker();
  settings.follow(({ sound, volume }) => speaker.setVolume(sound ? volume / 100 : 0));
  followPreferences(game, settings);
  followPointerKind();
  world.controls = createControls(game, () => settings.values);
  keepPlaceInAddress(world, placeIn);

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

  const showing = [
    followMode(() => {
      togglePhotoMode(false);
      redrawBar();
    }),
    addHints(game),
    addNotices(game),
  ];
  for (const system of showing) system(world);
  world.joined.presentation.push(...showing, createSoundSystem(speaker), followQuality(game, settings));
}
