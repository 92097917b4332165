import { toHex } from '../../city/color.ts';
import type { ShownNote } from '../../components/note.ts';
import { paperColor } from '../../notes/play/paper.ts';
import type { World } from '../../world/world.ts';
import { closeOnClickBeside, showDialog } from '../dialog.ts';
import { el, holdsKeyboard } from '../dom.ts';
import type { Game } from '../game.ts';
import { withScrollSign } from '../scroll-sign.ts';
import { plaqueOf } from './plaque.ts';

const MINUTE_MS = 60_000;
/** Each with its length in minutes. */
const UNITS = [
  ['year', 525_960],
  ['month', 43_830],
  ['week', 10_080],
  ['day', 1440],
  ['hour', 60],
  ['minute', 1],
] as const;

const STATUS_WORDS = {
  ghost: '',
  visible: 'yours',
  pending: 'yours, waiting to be sent',
  held: 'waiting for review: only you see it',
  hidden: 'hidden by the host: only you see it',
};

export function ageInWords(ageMs: number): string {
  const minutes = ageMs / MINUTE_MS;
  const unit = UNITS.find(([, length]) => minutes >= length);
  if (!unit) return 'just now';
  return new Intl.RelativeTimeFormat('en', { numeric: 'auto' }).format(-Math.floor(minutes / unit[1]), unit[0]);
}

/** A player's note with its age, on paper, or one of the city's on its plaque. `remarks` go at its foot. */
export function paperOf(world: World, note: ShownNote, ...remarks: (string | false)[]): HTMLElement {
  if (note.ofCity)
    return plaqueOf(
      world,
      note.id,
      note.ofCity,
      remarks.filter((words) => words !== false),
    );
  const left = new Date(note.createdAt);
  const ageMs = Date.now() - note.createdAt;
  const age = el('time', { dateTime: left.toISOString(), title: left.toLocaleString() }, ageInWords(ageMs));
  const asides = [note.status && STATUS_WORDS[note.status], ...remarks].filter(Boolean).map((words) => ` · ${words}`);
  const paper = el(
    'article',
    { className: `note-paper ${note.status ?? ''}`, ariaLabel: 'Note' },
    // Who cannot see the paper must still be able to tell it from a plaque.
    el('span', { className: 'unseen' }, 'A visitor wrote: '),
    withScrollSign(el('p', { className: 'note-text', dir: 'auto' }, note.text)),
    el('footer', {}, el('span', { className: 'note-age' }, age, ...asides)),
  );
  paper.style.setProperty('--aged', toHex(paperColor(ageMs)));
  return paper;
}

/** Shows a modal dialog that holds a sheet of paper. Closing it gives the mouse back to the game, if it had it. */
export function showPaperDialog({ overlay, canvas }: Game, dialog: HTMLDialogElement): void {
  const wasLooking = document.pointerLockElement === canvas;
  closeOnClickBeside(dialog);
  showDialog(overlay, dialog);
  dialog.addEventListener('close', async () => {
    try {
      if (wasLooking && !holdsKeyboard(null)) await canvas.requestPointerLock();
    } catch {
      // The next click asks again.
    }
  });
}

/** Keeps a dialog in the part of the screen that a phone's keyboard leaves. */
export function stayAboveKeyboard(dialog: HTMLDialogElement): void {
  const viewport = visualViewport as VisualViewport;
  const follow = () => {
    dialog.style.setProperty('--seen-top', `${viewport.offsetTop}px`);
    dialog.style.setProperty('--seen-height', `${viewport.height}px`);
  };
  const open = new AbortController();
  for (const type of ['resize', 'scroll']) viewport.addEventListener(type, follow, { signal: open.signal });
  dialog.addEventListener('close', () => open.abort());
  follow();
}
