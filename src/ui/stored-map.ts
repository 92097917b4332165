/**
 * Values that the browser keeps for all its tabs. Each has a key of its own, so two tabs never overwrite each other's.
 * Where storage is blocked or full, they last as long as the tab.
 */
export class StoredMap<T> {
  readonly items = new Map<string, T>();
  private readonly prefix: string;

  constructor(name: string, changedElsewhere?: () => void) {
    this.prefix = `citykit.${name}.`;
    try {
      for (const key of Object.keys(localStorage)) this.adopt(key, localStorage.getItem(key));
    } catch {
      // Storage is blocked.
    }
    addEventListener('storage', ({ key, newValue }) => key && this.adopt(key, newValue) && changedElsewhere?.());
  }

  /** Returns whether the value will outlast the tab. */
  put(id: string, value: T): boolean {
    this.items.set(id, value);
    return this.store(() => localStorage.setItem(this.prefix + id, JSON.stringify(value)));
  }

  drop(id: string): void {
    this.items.delete(id);
    this.store(() => localStorage.removeItem(this.prefix + id));
  }

  private store(write: () => void): boolean {
    try {
      write();
      return true;
    } catch {
      return false;
    }
  }

  private adopt(key: string, json: string | null): boolean {
    if (!key.startsWith(this.prefix)) return false;
    const id = key.slice(this.prefix.length);
    try {
      if (json === null) this.items.delete(id);
      else this.items.set(id, JSON.parse(json));
    } catch {
      // A value that is damaged costs no other.
    }
    return true;
  }
}
