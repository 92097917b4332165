import type { Anchor, CityNote } from '../city/words.ts';
import type { Published } from '../notes/api.ts';
import type { Stage } from '../stage/stage.ts';
import type { TracedTrail } from '../world/trails.ts';
import type { World } from '../world/world.ts';
import type { Actions } from './actions.ts';

/** Some notes in one place, which is in cells with fractions: `world.survey.lie.toMetres` puts it on the land. */
export interface NotePlace {
  readonly x: number;
  readonly z: number;
  /** Left by players, or the city's own. A trail's stops are among the city's own. */
  readonly kind: 'players' | 'city';
  readonly notes: number;
  /** Whether this browser has yet to read any one of them. */
  readonly unread: boolean;
}

/**
 * What the notes offer to other features. To draw a map, call `places` and `trails` each time that it opens, and draw
 * again as each resolves. Neither rejects. Without a game, `finish(traceTrails(survey))` gives the same trails.
 */
export interface GameNotes {
  /**
   * Where the notes of the whole city are. It costs one request, and players' notes give at most eight places for each
   * square of 16 × 16 cells, however many there are. With the server away, it gives what was last known.
   */
  places(): Promise<NotePlace[]>;
  /** Each trail's stops, and the way on foot from each to the next. They are traced in the background, once an edit. */
  trails(): Promise<TracedTrail[]>;
  /** Where a note would go: where the player looks, or else at their feet. If there is nowhere, they are told. */
  aim(): Anchor | undefined;
  cityNoteInView(): CityNote | undefined;
  /** Stands the player before one of the city's own notes. */
  goTo(note: CityNote): void;
  /** Shows where one of the city's own notes would be. Returns what takes it away. */
  showGhost(note: CityNote): () => void;
}

/** What a feature is handed. Each has one file in `src/app`, which loads after the first frame. */
export interface Game {
  readonly world: World;
  readonly stage: Stage;
  readonly canvas: HTMLCanvasElement;
  /** Holds all that is laid over the picture. It lets the pointer through, and its children do not. */
  readonly overlay: HTMLElement;
  readonly actions: Actions;
  /** What the open city is called, published or not. */
  title: string | undefined;
  /** The published city that the open one is, or is a draft of. None for a new, opened or grown city. */
  publication: Published | undefined;
  /** Whether the open city has edits that are not published. */
  edited: boolean;
  /** None until the notes have loaded. */
  notes?: GameNotes;
  /** Opens the designer's list of the city's own notes. None in a city that is for walking only. */
  writeCityNotes?: () => void;
  /** Shows a sentence for a few seconds. */
  say(message: string): void;
  /** Runs and draws one frame. The page calls it for each animation frame, unless `paused`. */
  step(seconds: number): void;
  paused: boolean;
  /** False while the page that frames the game has scrolled past it. It then draws, asks and plays nothing. */
  isInView: boolean;
}
