import type { IPropertiesService } from '@babylonjs/inspector';

/** Keeps what the Inspector's own panes have changed, so that it can be put back. */
export class Previews {
  private readonly originals = new Map<object, Map<PropertyKey, unknown>>();

  constructor(properties: IPropertiesService, changed: () => void) {
    properties.onPropertyChanged.add(({ entity, propertyKey, oldValue }) => {
      const values = this.originals.get(entity as object) ?? new Map();
      if (!values.has(propertyKey)) values.set(propertyKey, oldValue);
      this.originals.set(entity as object, values);
      changed();
    });
  }

  get count(): number {
    return [...this.originals.values()].reduce((sum, values) => sum + values.size, 0);
  }

  discard(): void {
    for (const [entity, values] of this.originals) Object.assign(entity, Object.fromEntries(values));
    this.originals.clear();
  }
}
