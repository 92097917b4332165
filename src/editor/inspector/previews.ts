import { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { IPropertiesService } from '@babylonjs/inspector';
import type { Model } from './model.ts';

/** The switches of a mesh that the Inspector flips without announcing it. */
const switchesOf = (mesh: AbstractMesh) => ({
  isEnabled: mesh.isEnabled(false),
  isVisible: mesh.isVisible,
  showBoundingBox: mesh.showBoundingBox,
});

const isWithin = ({ target }: Event, selector: string) => target instanceof Element && !!target.closest(selector);

/** Keeps what the Inspector's own panes have changed, so that it can be put back. */
export class Previews {
  private readonly undoings = new Map<object, Map<PropertyKey, () => void>>();

  constructor(
    private readonly model: Model,
    properties: IPropertiesService,
    signal: AbortSignal,
  ) {
    properties.onPropertyChanged.add(({ entity, propertyKey, oldValue }) =>
      this.keep(entity as object, propertyKey, oldValue),
    );
    const early = { capture: true, signal };
    for (const type of ['click', 'keydown']) addEventListener(type, (event) => this.watchSwitches(event), early);
    for (const type of ['contextmenu', 'keydown']) addEventListener(type, (event) => this.refuseDisposal(event), early);
  }

  get count(): number {
    return [...this.undoings.values()].reduce((sum, properties) => sum + properties.size, 0);
  }

  discard(): void {
    for (const properties of this.undoings.values()) for (const undo of properties.values()) undo();
    this.undoings.clear();
    this.model.refresh();
  }

  private keep(entity: object, property: PropertyKey, original: unknown): void {
    const undo = () =>
      property === 'isEnabled' && entity instanceof AbstractMesh
        ? entity.setEnabled(original as boolean)
        : Reflect.set(entity, property, original);
    const properties = this.undoings.get(entity) ?? new Map();
    if (!properties.has(property)) properties.set(property, undo);
    this.undoings.set(entity, properties);
    this.model.refresh();
  }

  private watchSwitches(event: Event): void {
    if (!isWithin(event, '#babylon-inspector-container') || isWithin(event, '.city-pane, #inspector-room')) return;
    const meshes = this.model.game.stage.scene.meshes.map((mesh) => ({ mesh, before: switchesOf(mesh) }));
    // By then the Inspector has acted on the event.
    setTimeout(() => {
      for (const { mesh, before } of meshes) {
        const now: Record<string, boolean> = switchesOf(mesh);
        for (const [name, value] of Object.entries(before)) if (now[name] !== value) this.keep(mesh, name, value);
      }
    });
  }

  /** The Explorer's Dispose, from its menu or the Delete key, could not be taken back. */
  private refuseDisposal(event: Event): void {
    if (!isWithin(event, '[role=tree]') || (event instanceof KeyboardEvent && event.key !== 'Delete')) return;
    event.preventDefault();
    event.stopPropagation();
    this.model.game.say('The game needs every part of its scene. To see the city without a mesh, hide it.');
  }
}
