import type { ShownNote } from '../../components/note.ts';
import { NEWEST_NOTES } from '../../notes/api.ts';
import { cityNotesOf } from '../../notes/play/city-notes.ts';
import { strip, textButton } from '../controls.ts';
import { closeOnKey } from '../dialog.ts';
import { el } from '../dom.ts';
import { isEmbedded } from '../embedded.ts';
import { sheet, showSheet } from '../hud/sheet.ts';
import { showPrivateLink } from './carry.ts';
import type { Notebook } from './notebook.ts';
import { NearbyPages, type Order, PAGE_SIZE } from './pages.ts';
import { paperOf } from './paper.ts';
import type { Reading } from './reading.ts';
import { whereIs } from './where.ts';

const SHELVES = { own: 'Yours', newest: 'Newest', nearby: 'Nearby', city: 'The city’s own' };
export type Shelf = keyof typeof SHELVES;

const UNPUBLISHED = 'Visitors’ notes need publishing: they belong to a city on a server, and this one is not on one.';
const NONE = 'No visitor has left a note';
const NO_ANSWER = 'The server is not answering.';

function wordsOnOwn(state: Notebook['ownState'], listed: number, leaving: number): string {
  if (state === 'unread') return 'Looking…';
  if (state === 'failed') return 'The server is not answering, so notes of yours may be missing here.';
  if (leaving > 0) return `Waiting to be taken back: ${leaving === 1 ? 'one note' : `${leaving} notes`}.`;
  return listed > 0 ? '' : 'You have left no notes in this city.';
}

/** Lists the player's own notes, the city's own or its newest, or pages through all those nearby, however many. */
export function showList({ game, sync, unread, finder, goTo }: Reading, first?: Shelf): void {
  const { book } = sync;
  const { all, trails } = cityNotesOf(game.world.city.notes);
  // The stops of a trail come together.
  const ofCity = [...[...trails.values()].flat(), ...all.filter((note) => !note.ofCity?.trail)];
  const board = el('div', { className: 'note-board' });
  const status = el('p', { className: 'muted', role: 'status' });
  const more = el('button', { hidden: true });
  const leaveFor = (label: string, act: () => void) =>
    textButton(label, () => {
      dialog.close();
      act();
    });
  const carry = el(
    'button',
    { onclick: () => book && showPrivateLink(game, sync, book.server.city) },
    isEmbedded ? 'Carry them to the full page' : 'Carry them to another browser',
  );
  const allRead = textButton('Mark all as read', () => {
    unread.markAllRead();
    for (const mark of board.querySelectorAll('.note-unread')) mark.remove();
    status.textContent = 'All the notes in the city are marked as read.';
  });
  const { writeCityNotes } = game;
  const write = writeCityNotes && leaveFor('Write the city’s own notes…', writeCityNotes);
  const tabs = Object.entries(SHELVES)
    .filter(([name]) => book && (name !== 'city' || ofCity.length > 0))
    .map(([name, label]) => el('button', { value: name, onclick: () => open(name as Shelf) }, label));
  const turn = el('button', { className: 'link' });
  const shelves = el('div', { className: 'note-shelves', hidden: !book }, strip('Which notes', ...tabs), turn);
  const dialog = sheet('Notes', shelves, board, status, el('footer', {}, more, carry, allRead, write));
  /** The open shelf. Each opening is a new object, so that a late answer can tell that it is no longer wanted. */
  let showing: { shelf: Shelf; summary?: string };

  /** Someone who has never written would find their own shelf empty. */
  function likeliest(): Shelf {
    if (sync.secrets.all.length > 0) return 'own';
    return ofCity.length > 0 && !unread.places().some(({ kind }) => kind === 'players') ? 'city' : 'newest';
  }

  function entryFor(note: ShownNote): HTMLElement {
    const paper = paperOf(game.world, note, whereIs(game.world, note.anchor));
    if (unread.has(note)) paper.append(el('span', { className: 'note-unread' }, 'Unread'));
    const actions = [leaveFor('Light the way', () => finder.leadTo(note)), leaveFor('Go there', () => goTo(note))];
    paper.append(el('div', { className: 'note-actions' }, ...actions));
    return paper;
  }

  function offer(textContent: string | false, onclick: () => void): void {
    Object.assign(more, { hidden: !textContent, textContent: textContent || '', onclick });
  }

  function showOwn(): void {
    if (!book || showing.shelf !== 'own') return;
    const own = [...sync.shown().values()].filter((note) => note.status).sort((a, b) => b.createdAt - a.createdAt);
    const words = wordsOnOwn(book.ownState, own.length, sync.countLeaving());
    if (status.textContent !== words) status.textContent = words;
    offer(book.ownState === 'failed' && 'Try again', () => book.readOwn());
    carry.hidden = sync.secrets.all.length === 0;
    const summary = own.map((note) => note.id + note.status).join();
    if (summary !== showing.summary) board.replaceChildren(...own.map(entryFor));
    showing.summary = summary;
  }

  /** Shows what `next` gives, and offers the page after it. `last` is said beneath the last page. */
  async function showPage(
    next: () => Promise<{ notes: readonly ShownNote[]; isLast: boolean }>,
    last: (count: number) => string,
  ): Promise<void> {
    const asked = showing;
    more.hidden = true;
    status.textContent = 'Looking…';
    const page = await next().catch(() => undefined);
    if (showing !== asked) return;
    const notes = page?.notes.filter(({ id }) => !sync.isWithdrawn(id)) ?? [];
    board.append(...notes.map((note) => entryFor(book?.own.get(note.id) ?? note)));
    status.textContent = page ? (page.isLast ? last(board.childElementCount) : '') : NO_ANSWER;
    allRead.hidden = !board.querySelector('.note-unread');
    offer(page ? !page.isLast && 'More' : 'Try again', () => showPage(next, last));
  }

  function open(shelf: Shelf, order: Order = 'newest'): void {
    showing = { shelf };
    for (const tab of tabs) tab.ariaPressed = String(tab.value === shelf);
    board.replaceChildren();
    carry.hidden = allRead.hidden = true;
    turn.hidden = shelf !== 'nearby';
    if (!book || shelf === 'city') {
      const left = [...ofCity];
      showPage(
        async () => ({ notes: left.splice(0, PAGE_SIZE), isLast: left.length === 0 }),
        () => (book ? '' : UNPUBLISHED),
      );
    } else if (shelf === 'newest') {
      const newest = async () =>
        (await book.readMap()) && book.map ? { notes: book.map.newest, isLast: true } : Promise.reject();
      const cut = `These are the newest ${NEWEST_NOTES}. The map shows where the others are.`;
      const isCut = () => book.map?.newest.length === NEWEST_NOTES;
      showPage(newest, (count) => (count === 0 ? `${NONE} in this city yet.` : isCut() ? cut : ''));
    } else if (shelf === 'own') showOwn();
    else {
      const other = order === 'newest' ? 'oldest' : 'newest';
      Object.assign(turn, { textContent: `Show the ${other} first`, onclick: () => open(shelf, other) });
      const pages = new NearbyPages(book.server, sync.chunkHere(), order);
      showPage(
        () => pages.next(),
        (count) => (count === 0 ? `${NONE} around here yet.` : ''),
      );
    }
  }

  open(first ?? likeliest());
  closeOnKey(dialog, 'L');
  sync.addEventListener('change', showOwn);
  dialog.addEventListener('close', () => sync.removeEventListener('change', showOwn));
  book?.readOwn();
  showSheet(game.overlay, dialog);
}
