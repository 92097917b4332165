import { isTyping, shortcutOf } from './dom.ts';

/** Something that a key does. From this one list come the shortcut, its line in the help and a control for fingers. */
export interface Action {
  /** As the help shows it: `N`, `?`, `1`, `Escape`, `Ctrl+Z`, `Ctrl+Shift+Z`. Ctrl is Cmd too. */
  readonly key: string;
  readonly label: string;
  /** Left out: in both modes. */
  readonly mode?: 'walk' | 'paint';
  /** Whether the game's own bar shows a button for it. Left out where its feature has one. */
  readonly inBar?: boolean;
  /** For one that is switched on and off: whether it is on. Its owner fires `change` on the actions when that changes. */
  isOn?(): boolean;
  run(): void;
}

/** The keys that go on acting while they are held. */
const REPEATING = ['Ctrl+Z', 'Ctrl+Shift+Z', 'Ctrl+Y'];

export class Actions extends EventTarget {
  readonly all: Action[] = [];

  constructor(mode: () => 'walk' | 'paint') {
    super();
    addEventListener('keydown', (event) => {
      const name = shortcutOf(event);
      if (event.defaultPrevented || event.altKey || isTyping(event)) return;
      // On Dvorak, the key that moves right says E.
      if (mode() === 'walk' && /^Key[WASD]$/.test(event.code) && !name.startsWith('Ctrl+')) return;
      const action = this.inMode(mode()).find((each) => each.key === name);
      if (!action) return;
      event.preventDefault();
      if (!event.repeat || REPEATING.includes(name)) action.run();
    });
  }

  inMode(mode: 'walk' | 'paint'): Action[] {
    return this.all.filter((action) => (action.mode ?? mode) === mode);
  }

  /** Fires `change`. */
  add(...actions: Action[]): void {
    this.all.push(...actions);
    this.dispatchEvent(new Event('change'));
  }
}
