import { messageOf } from '../../city/refusal.ts';
import { readCityFile } from '../../formats/city-file.ts';
import { checkCity } from '../../kit/registry.ts';
import type { Published } from '../../notes/api.ts';
import type { Game } from '../../ui/game.ts';
import { draftInAddress } from '../../ui/query.ts';
import { fetchCity, ServerRefusal } from '../../ui/server.ts';
import { recall, remember } from '../../ui/tab-memory.ts';
import { replaceCity } from '../../world/edit-city.ts';
import { travel } from '../../world/player.ts';
import { startingPlace } from '../../world/start.ts';
import type { Session } from '../session.ts';
import { addressOf, ownDraft, pageQuery, putInAddress, queryOfDraft } from './address.ts';
import type { Claims } from './claims.ts';
import { cityOf, type Draft, type DraftKey, draftToResume, findDraft, renameDraft, stopResuming } from './drafts.ts';
import { inTime, Keeper, type Outcome } from './keeper.ts';
import { copyOf, headingOf, type Work } from './work.ts';

/** Where a tab remembers which save of a draft it showed last. */
const ownVersion = (id: string) => `citykit.version ${id}`;

const SAID: Partial<Record<Outcome, string>> = {
  copied: 'Another tab has had this draft open, so yours goes on as a copy. Both are under Open.',
  failed: 'This browser’s storage is blocked or full, so no draft is kept. Download the city to keep it.',
};

/** The open city's state. */
interface Open {
  /**
   * What the city was at the session's state `at`. At `home` it is what its address opens, and needs no draft.
   * A `fresh` one is new, grown or read from a file. A `draft` was taken from storage.
   */
  readonly began: 'home' | 'fresh' | 'draft';
  readonly at: number;
  readonly query: Work['query'];
  readonly keeper: Keeper;
}

/** The open city at one moment, which may have passed by the time that it is published. */
export interface Snapshot extends Work {
  readonly at: number;
  readonly keeper: Keeper;
}

/**
 * Knows which city is open, names it in the address, and keeps a draft of it in the browser after every step.
 * When the city is swapped it fires `open`, then `arrive` if the new one is no version of the old, then `fresh` if it is.
 */
export class OpenDocument extends EventTarget {
  /** The last city that was open as its address gives it, and so what there is always a way back to. */
  home: Work;
  /** For each published city, the revision that the designer asked to see. */
  readonly seen = new Map<string, number>();
  private current: Open;
  private resumed: Promise<void> | undefined;
  /** The world's revision after the last change that came through the session. */
  private revision: number;

  constructor(
    readonly game: Game,
    readonly session: Session,
    readonly claims: Claims,
  ) {
    super();
    this.current = { began: 'home', at: session.state, query: pageQuery(), keeper: this.keeperFrom(session.state) };
    this.home = this.work();
    this.revision = game.world.revision;
    session.addEventListener('change', () => this.changed());
    claims.addEventListener('lapse', () => this.saveIfLost());
    addEventListener('beforeunload', (event) => {
      if (game.edited && this.current.keeper.phase !== 'kept') event.preventDefault();
    });
  }

  /** What the designer is shown the open city as. */
  get heading(): string {
    return this.draftName ?? headingOf({ city: this.game.world.city, title: this.cityTitle });
  }

  /** The draft that the open city is kept as. */
  get draftId(): string | undefined {
    return this.game.edited ? this.current.keeper.key.id : undefined;
  }

  /** Whether the last save failed, so that the open city exists in this tab alone. */
  get unsaved(): boolean {
    return this.game.edited && ['failed', 'retrying'].includes(this.current.keeper.phase);
  }

  /** Whether the open city is `home`, or a draft of it. */
  get isOfHome(): boolean {
    return this.current.query === this.home.query;
  }

  private get draftName(): string | undefined {
    return this.game.edited ? this.current.keeper.key.name : undefined;
  }

  private get cityTitle(): string {
    return this.game.title ?? 'city';
  }

  /** Where the draft is resumed: at its own address, and for an unpublished city also where it was begun. */
  private get addresses(): string[] {
    const home = addressOf(this.home.publication?.name, this.home.query);
    const { query } = this.current;
    const { publication } = this.game;
    if (publication) return [addressOf(publication.name)];
    return query === undefined ? [home] : [addressOf(undefined, query), home];
  }

  /** Takes up the draft that was last worked on here, unless it has done so or another city has been opened. */
  resume(): Promise<void> {
    this.resumed ??= this.takeUpDraft();
    return this.resumed;
  }

  /** Waits for the draft to be saved. Returns whether the open city could be closed with nothing lost. */
  async isKept(): Promise<boolean> {
    this.session.finish();
    await this.current.keeper.idle();
    return !this.unsaved;
  }

  /** Opens a new, grown or read city as a draft. Returns whether the city before it stays as a draft. */
  open(work: Work): boolean {
    const kept = this.swap(work, 'fresh');
    this.dispatchEvent(new Event('fresh'));
    return kept;
  }

  openDraft(draft: Draft): boolean {
    const { id, version, name, title, publication } = draft;
    // A draft that has no query of its own is told by its title.
    const query = draft.query ?? (!this.home.publication && title === this.home.title ? this.home.query : undefined);
    const kept = this.swap({ city: cityOf(draft), title, publication, query }, 'draft', { id, version, name });
    this.saveIfLost();
    return kept;
  }

  /** Opens a city as it is published: the named one, or else the open draft's. With neither, it opens `home`. */
  async openHome(name = this.game.publication?.name): Promise<boolean> {
    const fetched = async (asked: string): Promise<Work> => {
      const { file, publication } = await fetchCity(asked);
      const city = readCityFile(file);
      this.seen.set(publication.name, publication.revision);
      return { city, publication, title: publication.name };
    };
    const own = this.home.publication?.name;
    const leavesDraft = this.game.edited && (name === undefined || name === this.game.publication?.name);
    const asked = name ?? own;
    // With the server away, the copy in hand will do.
    const orHome = (error: unknown) =>
      leavesDraft && asked === own && !(error instanceof ServerRefusal) ? this.home : Promise.reject(error);
    const work = asked ? await fetched(asked).catch(orHome) : this.home;
    await this.isKept();
    return this.swap({ ...work, city: copyOf(work.city) }, 'home');
  }

  async rename(id: string, name: string): Promise<void> {
    const { keeper } = this.current;
    await keeper.idle();
    await renameDraft(id, name);
    if (keeper.key.id === id) keeper.key = { ...keeper.key, name };
  }

  work(): Work {
    const { world, publication } = this.game;
    return {
      city: copyOf(world.city),
      title: this.draftName ?? this.cityTitle,
      publication,
      query: this.current.query,
    };
  }

  snapshot(): Snapshot {
    this.session.finish();
    return { ...this.work(), at: this.session.state, keeper: this.current.keeper };
  }

  /** A snapshot is now on the server, and needs no draft. */
  published({ city, at, keeper }: Snapshot, publication: Published): void {
    // Another city may have been opened during a slow upload.
    if (keeper !== this.current.keeper) return;
    this.stopResuming();
    keeper.key = { ...keeper.key, name: undefined };
    Object.assign(this.game, { title: publication.name, publication });
    this.current = { began: 'home', at, query: this.queryOf({ publication }), keeper };
    this.home = { city, title: publication.name, publication, query: this.current.query };
    this.changed(true);
  }

  /** A walking player picks up a newly published city, which the history knows nothing of. */
  noticeOutsideEdits(): void {
    if (this.game.world.revision === this.revision) return;
    if (!this.game.edited) {
      const at = this.session.nextState;
      this.current = { ...this.current, at, keeper: this.keeperFrom(at) };
      this.home = this.work();
    }
    this.session.reset();
  }

  /** Whatever is wrong with storage, the game goes on. */
  private async takeUpDraft(): Promise<void> {
    const { game, current } = this;
    const [address] = this.addresses;
    const named = draftInAddress();
    const found = named ? findDraft(named) : draftToResume(address, recall(ownDraft(address)));
    const draft = await inTime(found).catch(() => undefined);
    if (current.began !== this.current.began) return;
    try {
      if (draft) {
        const isAsLeft = (recall(ownVersion(draft.id)) ?? draft.version) === draft.version;
        this.openDraft(draft);
        return game.say(`Your draft is back as ${isAsLeft ? 'you' : 'another tab'} left it.`);
      }
      if (named) game.say('The address names a draft that this browser does not have, so this is another city.');
    } catch (error) {
      game.say(`Your draft could not be read. ${messageOf(error)}`);
    }
    this.claims.claim(undefined);
    putInAddress(pageQuery());
  }

  private queryOf({ publication, query }: Pick<Work, 'publication' | 'query'>): Work['query'] {
    if (!publication) return query;
    const { name } = publication;
    return name === this.home.publication?.name ? this.home.query : `${new URLSearchParams({ city: name })}`;
  }

  private keeperFrom(state: number, key?: DraftKey): Keeper {
    const report = (outcome: Outcome) => {
      if (keeper !== this.current.keeper) return;
      this.announce();
      if (SAID[outcome]) this.game.say(SAID[outcome]);
    };
    const keeper = new Keeper(this.claims, report, state, key);
    return keeper;
  }

  private swap(work: Work, began: Open['began'], key?: DraftKey): boolean {
    const { game, session, current: before } = this;
    const { city, title, publication } = work;
    checkCity(city, game.world.survey.registry);
    // A city that was opened or grown and never touched, or named, is no work to keep.
    const untouched = before.began === 'fresh' && session.state === before.at && !before.keeper.key.name;
    if (untouched) before.keeper.drop(session.state);
    const kept = game.edited && !untouched && !this.unsaved;
    const query = this.queryOf(work);
    const samePlace = began !== 'fresh' && query === before.query && title === this.cityTitle;

    this.resumed ??= Promise.resolve();
    replaceCity(game.world, city);
    if (!samePlace) travel(game.world, startingPlace(game.world.survey));
    Object.assign(game, { title, publication });
    const at = session.nextState;
    // Storage has yet to hear of a fresh city.
    this.current = { began, at, query, keeper: this.keeperFrom(began === 'fresh' ? session.state : at, key) };
    if (began === 'home') {
      this.home = { city: copyOf(city), title, publication, query };
      this.stopResuming();
    }
    session.reset();
    this.announce();
    this.dispatchEvent(new Event('open'));
    if (!samePlace) this.dispatchEvent(new Event('arrive'));
    return kept;
  }

  private stopResuming(): void {
    for (const address of this.addresses) {
      remember(ownDraft(address), undefined);
      stopResuming(address).catch(() => {});
    }
  }

  /** Tells other tabs, the address and this tab's next page which draft it shows. */
  private announce(): void {
    const { draftId } = this;
    const { query, keeper } = this.current;
    this.claims.claim(draftId);
    for (const address of this.addresses) remember(ownDraft(address), draftId);
    if (draftId) remember(ownVersion(draftId), keeper.key.version);
    putInAddress(query ?? queryOfDraft(keeper.key.id));
  }

  private changed(evenIfKept = false): void {
    const { game, session } = this;
    const { began, at, keeper } = this.current;
    const isHome = began === 'home' && session.state === at;
    this.revision = game.world.revision;
    game.edited = session.inGesture || !isHome;
    if (!evenIfKept && (session.inGesture || session.state === keeper.state)) return;
    if (isHome) keeper.drop(session.state);
    else keeper.save(session.state, { ...this.work(), title: this.cityTitle }, this.addresses);
  }

  /** Saves the open city again if storage no longer has it as it is shown. */
  private async saveIfLost(): Promise<void> {
    const { keeper } = this.current;
    await keeper.idle();
    const { id, version } = keeper.key;
    const stored = await findDraft(id).catch(() => undefined);
    if (this.draftId === id && stored?.version !== version) this.changed(true);
  }
}
