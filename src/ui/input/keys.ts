/** Keys by their position, so that they lie in the same place on every layout. */
const AXES = {
  forward: { more: ['KeyW', 'ArrowUp'], less: ['KeyS', 'ArrowDown'] },
  right: { more: ['KeyD', 'ArrowRight'], less: ['KeyA', 'ArrowLeft'] },
  turn: { more: ['Period'], less: ['Comma'] },
};
const CODES = new Set(Object.values(AXES).flatMap(({ more, less }) => [...more, ...less]));

/** The movement keys that are down. */
export class Keys {
  running = false;
  private readonly held = new Set<string>();

  constructor(isOn: () => boolean) {
    addEventListener('keydown', (event) => {
      this.running = event.shiftKey;
      // macOS never reports the release of a key that is let go while Cmd is down.
      if (event.metaKey) this.release();
      if (event.metaKey || event.ctrlKey || event.altKey || !CODES.has(event.code) || !isOn()) return;
      // On Dvorak, the key that turns right says V: an action has the first claim.
      if (event.defaultPrevented) return;
      event.preventDefault();
      this.held.add(event.code);
    });
    // Captured, so that a field which keeps its keys to itself cannot hide a release.
    addEventListener(
      'keyup',
      (event) => {
        this.running = event.shiftKey;
        this.held.delete(event.code);
      },
      { capture: true },
    );
  }

  /** -1, 0 or 1. */
  axis(name: keyof typeof AXES): number {
    const isDown = (codes: string[]) => Number(codes.some((code) => this.held.has(code)));
    return isDown(AXES[name].more) - isDown(AXES[name].less);
  }

  release(): void {
    this.held.clear();
    this.running = false;
  }
}
