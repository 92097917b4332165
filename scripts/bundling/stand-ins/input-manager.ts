/** Stands in for Babylon's own, as the game reads the pointer and the keys itself. A scene calls these unasked. */
export class InputManager {
  attachControl(): void {}
  detachControl(): void {}
  _invalidateMesh(): void {}
  _updateMeshUnderPointer(): void {}
}
