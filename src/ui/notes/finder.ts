import { wrap } from '../../city/math.ts';
import { bearingOf } from '../../city/points.ts';
import type { CityNote } from '../../city/words.ts';
import type { ShownNote } from '../../components/note.ts';
import { cityNotesOf, stopOf } from '../../notes/play/city-notes.ts';
import { type Aim, Guide } from '../../notes/play/guide.ts';
import type { Notes } from '../../notes/play/notes.ts';
import { placeOf } from '../../world/player.ts';
import { writeFragment } from '../fragment.ts';
import type { Game } from '../game.ts';
import type { NoteSync } from './sync.ts';
import type { Unread } from './unread.ts';
import { andWhere, headingOf, isolated } from './where.ts';

/** A note that stays in view for this many seconds has been read. */
const READING_SECONDS = 0.6;
/** The player waits this long to hear where the notes are. After that, what is known will do. */
const PATIENCE_MS = 2000;
/** The lanterns start toward the footstep that is this far along the way. */
const FIRST_STEPS = 7;
const SIDES = ['', 'to your right', 'behind you', 'to your left'];

/** What the lanterns are lit for. */
type Quest =
  | { readonly kind: 'unread' }
  | { readonly kind: 'note'; readonly note: ShownNote }
  | { readonly kind: 'stop'; readonly note: ShownNote; readonly trail: string; readonly index: number };

/** What the player has yet to hear of the way. A stop names the next one, which leaves only where the lanterns start. */
type Untold = 'all' | 'the start' | 'nothing';

/** Leads the player to the nearest unread note, to a chosen one, or along a trail, and notices what they read. */
export class Finder {
  private quest: Quest | undefined;
  private untold: Untold = 'nothing';
  /** The notes have changed since the guide's aim was last checked. */
  private isStale = false;
  private cityNotes: readonly CityNote[];
  private looking = { id: '', seconds: 0 };

  constructor(
    private readonly game: Game,
    private readonly notes: Notes,
    private readonly sync: NoteSync,
    private readonly unread: Unread,
  ) {
    this.cityNotes = game.world.city.notes;
    sync.addEventListener('change', () => (this.isStale = true));
  }

  get isLeading(): boolean {
    return this.quest !== undefined;
  }

  /** Lights the way to the nearest unread note, or puts out the lanterns that are lit. */
  async toggle(): Promise<void> {
    if (this.quest) {
      this.game.say(this.quest.kind === 'stop' ? 'You have left the trail.' : 'The lanterns are out.');
      return this.begin(undefined);
    }
    const late = new Promise<false>((resolve) => setTimeout(resolve, PATIENCE_MS, false));
    const isHeard = await Promise.race([this.sync.book?.readMap() ?? true, late]);
    this.seekUnread(isHeard);
  }

  leadTo(note: ShownNote, untold: Untold = 'all'): void {
    const stop = stopOf(cityNotesOf(this.game.world.city.notes), note.id);
    if (!note.ofCity) this.sync.book?.visit(note);
    this.begin(stop ? { kind: 'stop', note, trail: stop.trail, index: stop.index } : { kind: 'note', note }, [note]);
    this.untold = untold;
  }

  /** The player has read a note. If it is a stop, the way goes on, unless they are being led somewhere else. */
  read(note: ShownNote): void {
    const { quest, game } = this;
    this.unread.markRead(note);
    const awaited = quest?.kind === 'unread' ? this.notes.guide?.aim : quest?.note;
    if (quest && awaited?.id !== note.id) return;
    const stop = stopOf(cityNotesOf(game.world.city.notes), note.id);
    const next = stop?.stops[stop.index + 1];
    if (next) this.leadTo(next, 'the start');
    else if (quest) this.begin(undefined);
  }

  /** Once a frame. */
  follow(): void {
    const { notes, game } = this;
    const note = notes.inView === undefined ? undefined : notes.Note.value[notes.inView];
    if (this.looking.id !== (note?.id ?? '')) this.looking = { id: note?.id ?? '', seconds: 0 };
    const before = this.looking.seconds;
    this.looking.seconds += game.world.time.delta;
    if (note && before < READING_SECONDS && this.looking.seconds >= READING_SECONDS) this.read(note);

    this.isStale ||= this.cityNotes !== game.world.city.notes;
    this.cityNotes = game.world.city.notes;
    if (notes.guide?.phase === 'lost') {
      game.say('No way leads there on foot. The map and the list of notes can take you.');
      this.begin(undefined);
    } else if (notes.guide?.phase === 'leading') {
      if (this.isStale) this.checkAim();
      else if (this.untold !== 'nothing') this.tell(notes.guide);
    }
  }

  private seekUnread(isHeard = true): void {
    const aims = this.unread.aims();
    this.begin(aims.length > 0 ? { kind: 'unread' } : undefined, aims);
    if (aims.length > 0) return;
    if (!isHeard) this.game.say('The server is not answering, so there is no telling where the notes are.');
    else if (this.unread.places().length > 0) this.game.say('You have read every note in the city.');
    else
      this.game.say(
        `Nobody has left a note in this city yet.${this.game.publication ? ' Yours can be the first.' : ''}`,
      );
  }

  private begin(quest: Quest | undefined, aims: readonly Aim[] = []): void {
    const { game, notes } = this;
    if (quest?.kind === 'stop' || this.quest?.kind === 'stop') {
      // A reload goes on from the same stop.
      const stop = quest?.kind === 'stop' ? quest : undefined;
      writeFragment('stop', stop && String(stop.index + 1));
      writeFragment('trail', stop && encodeURIComponent(stop.trail));
    }
    this.quest = quest;
    this.untold = 'all';
    // The note that is sought may be in view already.
    if (quest) this.looking.seconds = 0;
    notes.guide = quest && new Guide(game.world, aims);
    game.actions.dispatchEvent(new Event('change'));
  }

  /** Notes come and go on the way, and a far chunk's are known only once the player is near it. */
  private checkAim(): void {
    const { quest, untold } = this;
    const aim = this.notes.guide?.aim;
    this.isStale = false;
    if (quest?.kind === 'unread') {
      const isSame = ({ id, anchor }: Aim) => id === aim?.id && anchor.x === aim?.anchor.x && anchor.z === aim.anchor.z;
      if (this.unread.aims().some(isSame)) return;
      this.seekUnread();
      this.untold = untold;
    } else if (quest) {
      const { id, ofCity } = quest.note;
      if ((ofCity ? cityNotesOf(this.cityNotes).byId : this.sync.shown()).has(id)) return;
      const heir = quest.kind === 'stop' && cityNotesOf(this.cityNotes).trails.get(quest.trail)?.[quest.index];
      if (heir) this.leadTo(heir);
      else this.begin(undefined);
    }
  }

  private tell({ aim, steps, isWhole, lift }: Guide): void {
    const { world, say } = this.game;
    const { quest, untold } = this;
    if (!aim || !quest || (!isWhole && steps.length <= FIRST_STEPS)) return;
    this.untold = 'nothing';
    // The note is right here, and shows by itself.
    if (steps.length <= FIRST_STEPS / 2) return;
    const place = placeOf(world);
    const [x, , z] = steps[Math.min(FIRST_STEPS, steps.length - 1)];
    const side = SIDES[wrap(Math.round((bearingOf(place, { x, z }) - place.heading) / 90), SIDES.length)];
    const ofCity = quest.kind !== 'unread' && quest.note.ofCity;
    const what = ofCity ? `“${isolated(headingOf(ofCity))}”` : quest.kind === 'note' ? 'the note' : 'an unread note';
    const sentences = [
      untold === 'all' && `Lanterns lead to ${andWhere(world, what, aim.anchor)}.`,
      side && `${untold === 'all' ? 'They' : 'The lanterns'} start ${side}.`,
      lift && `At their end: ${lift.label}.`,
    ].filter(Boolean);
    if (sentences.length > 0) say(sentences.join(' '));
  }
}
