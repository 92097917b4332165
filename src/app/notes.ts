import type { ShownNote } from '../components/note.ts';
import type { Anchor } from '../notes/note.ts';
import { anchorUnder, noteUnder } from '../notes/play/aim.ts';
import { cityNotesOf } from '../notes/play/city-notes.ts';
import { createNotes, pileOn, restOf } from '../notes/play/notes.ts';
import { bringIntoView, visitNote } from '../notes/play/visit.ts';
import { noteSystems } from '../systems/notes.ts';
import { loadSystems } from '../systems/schedule.ts';
import { SeatSystem } from '../systems/seat.ts';
import { holdsKeyboard } from '../ui/dom.ts';
import { isEmbedded } from '../ui/embedded.ts';
import type { Game } from '../ui/game.ts';
import { addGreeting } from '../ui/hud/greeting.ts';
import { addUsePrompt } from '../ui/hud/use-prompt.ts';
import { offerCarriedNotes } from '../ui/notes/carry.ts';
import { Finder } from '../ui/notes/finder.ts';
import { addGlance } from '../ui/notes/glance.ts';
import { followLinks, followTrailLinks } from '../ui/notes/link.ts';
import { type Shelf, showList } from '../ui/notes/list.ts';
import { tellNews } from '../ui/notes/news.ts';
import { showReader } from '../ui/notes/reader.ts';
import { NoteSync } from '../ui/notes/sync.ts';
import { trailTracer } from '../ui/notes/tracer.ts';
import { Unread } from '../ui/notes/unread.ts';
import { showWriter } from '../ui/notes/writer.ts';
import { rayUnder } from '../ui/pointing.ts';
import { oneAtATime } from '../ui/presses.ts';
import { randomId } from '../ui/random-id.ts';
import { gazeOf } from '../world/rays.ts';
import { type Usable, usableUnder, use } from '../world/using.ts';
import { keepCarriedSecrets } from './address.ts';
import '../ui/notes/paper.css';
import '../ui/notes/notes.css';
import '../ui/notes/list.css';

const NOWHERE = 'There is nowhere to leave a note here. Look at a wall, a bench or the ground nearby.';
/** With nothing in reach, the player looks down by these degrees in turn, to drop the note at their feet. */
const DOWNWARD = [-30, -50, -75];
/** A tap within this many metres of a note opens it. */
const FINGER = 0.22;

export function start(game: Game): void {
  const { world, canvas, actions } = game;
  const notes = createNotes();
  const sync = new NoteSync(game, notes);

  const unread = new Unread(game, sync);
  const finder = new Finder(game, notes, sync, unread);
  const reading = { game, sync, unread, finder, goTo };
  /** The list opens on the newest notes when some of them are news. */
  let firstShelf: Shelf | undefined;

  function goTo(note: ShownNote): void {
    if (!note.ofCity) sync.book?.visit(note);
    if (!visitNote(world, notes, note)) showReader(reading, [note], 0);
  }

  const list = () => showList(reading, firstShelf);
  const listOwn = () => showList(reading, 'own');

  function openNote(entity = notes.inView): void {
    const rest = entity === undefined ? undefined : restOf(world, notes, entity);
    const pile = rest ? pileOn(notes, rest).filter((each) => notes.Note.value[each].status !== 'ghost') : [];
    const papers = pile.map((each) => notes.Note.value[each]);
    // The note that the lanterns led to shows wherever the player looks, and would keep them from the bench beside it.
    notes.reached = undefined;
    if (rest) showReader(reading, papers, pile.indexOf(entity as number));
    else game.say('Look at a note to open it, or at a thing to use it.');
  }

  function takeUp(usable: Usable): void {
    use(world, usable);
    // A lift arrives at once, so the picture comes up from the dark, as if its doors were opening.
    if (usable.exit && !world.preferences.reducedMotion)
      canvas.animate({ filter: ['brightness(0)', 'none'] }, { duration: 900, easing: 'ease-in' });
  }

  /** A note in view comes before a thing to use. */
  function actAhead(): void {
    const usable = notes.inView === undefined ? usableUnder(world, gazeOf(world.camera)) : undefined;
    if (usable) takeUp(usable);
    else openNote();
  }

  function aim(): Anchor | undefined {
    const anchorAt = (pitch: number) => anchorUnder(world, gazeOf({ ...world.camera, pitch }));
    const pitch = [world.camera.pitch, ...DOWNWARD].find(anchorAt);
    if (pitch === undefined) return void game.say(NOWHERE);
    world.components.Pose.pitch[world.player] = pitch;
    return anchorAt(pitch);
  }

  function write(anchor: Anchor | undefined): void {
    if (anchor && game.publication) showWriter(game, sync, game.publication.name, anchor, list);
  }

  /** Where players can leave no notes, the list says why, and has the city's own. */
  const writeAhead = () => (game.publication ? write(aim()) : list());

  canvas.addEventListener('tap', (event) => {
    if (document.body.matches('.photo, .inspecting')) return;
    const gaze = rayUnder(game, (event as CustomEvent<PointerEvent>).detail);
    const entity = noteUnder(world, notes, gaze, FINGER);
    const usable = usableUnder(world, gaze);
    const anchor = anchorUnder(world, gaze);
    if (entity !== undefined) openNote(entity);
    // A tap on a bench leaves a note there. The prompt's button is for sitting down.
    else if (usable && !(usable.facing && anchor)) takeUp(usable);
    else write(anchor);
  });
  // The click that follows a tap would land on the paper that the tap has just opened, and might press its buttons.
  canvas.addEventListener('touchend', (event) => event.cancelable && holdsKeyboard(null) && event.preventDefault());
  actions.add(
    { key: 'N', label: 'Leave a note', mode: 'walk', inBar: true, run: writeAhead },
    { key: 'E', label: 'Open a note, sit, or use a thing', mode: 'walk', run: actAhead },
    { key: 'L', label: 'List notes', mode: 'walk', run: list },
    {
      key: 'G',
      label: 'Light the way to an unread note',
      mode: 'walk',
      inBar: true,
      isOn: () => finder.isLeading,
      run: oneAtATime(() => finder.toggle()),
    },
  );
  game.notes = {
    places: async () => {
      await sync.book?.readMap();
      return unread.places();
    },
    trails: trailTracer(world),
    aim,
    cityNoteInView: () => (notes.inView === undefined ? undefined : notes.Note.value[notes.inView].ofCity),
    goTo: (note) => goTo(cityNotesOf(world.city.notes).all[world.city.notes.indexOf(note)]),
    showGhost(ofCity) {
      bringIntoView(world, ofCity.anchor);
      sync.showGhost({ ...ofCity, id: randomId(), createdAt: world.city.notes.length, ofCity });
      return () => sync.showGhost(undefined);
    },
  };
  followTrailLinks(game, goTo, finder);
  loadSystems(world, {
    ...noteSystems(notes),
    NoteStreamSystem: () => sync.stream(),
    TrailSystem: () => finder.follow(),
    TitleSystem: addGreeting(game),
    NoteGlanceSystem: addGlance(game, notes, () => openNote()),
    SeatSystem,
    UsePromptSystem: addUsePrompt(game, () => notes.inView !== undefined, actAhead),
  });
  followLinks(game, sync, goTo);
  tellNews(game, sync, unread).then((count) => {
    if (count > 0) firstShelf = 'newest';
  });
  if (isEmbedded) return;
  // A private link that is pasted into an open tab loads nothing, and may have come while the game was loading.
  keepCarriedSecrets();
  offerCarriedNotes(game, sync, listOwn);
  addEventListener('hashchange', () => keepCarriedSecrets() && offerCarriedNotes(game, sync, listOwn));
}
