import { loadSystems } from '../systems/schedule.ts';
import { el } from '../ui/dom.ts';
import { placeOf, travel } from '../world/player.ts';
import { showNaming } from './dialogs/name.ts';
import { showOpen } from './dialogs/open.ts';
import type { OpenDocument } from './drafts/open-document.ts';
import { overlaySystem } from './drawing/overlay.ts';
import { Scratch } from './drawing/scratch.ts';
import { Editor } from './editor.ts';
import { createSight, createStatus, createTools, createViewButtons } from './panels/bars.ts';
import { createHeader } from './panels/header.ts';
import { createLabels } from './panels/labels.ts';
import { createOptions } from './panels/options.ts';
import { createPalette } from './panels/palette.ts';
import { showCityClearOfPanels } from './panels/room.ts';
import { Pointers } from './pointer.ts';
import { shortcutsOf } from './shortcuts.ts';
import { pressOnEnter, steeringSystem } from './steering.ts';
import { aim, paintSystems } from './systems.ts';
import { brush } from './tools/painting.ts';
import { resize } from './tools/resizing.ts';
import { watch } from './watch.ts';
import './panels/paint.css';

/** Joins paint mode's systems to the frame, and its panels to the page. */
export class PaintMode {
  readonly editor: Editor;
  private readonly canvas: HTMLCanvasElement;
  private readonly pointers: Pointers;
  private readonly element: HTMLElement;
  private readonly refreshPanels: () => void;

  constructor(openDocument: OpenDocument) {
    const { game, session } = openDocument;
    const { world, canvas } = game;
    this.canvas = canvas;
    const editor = new Editor(session, (message) => game.say(message), brush, Math.floor(Math.random() * 2 ** 30));
    this.editor = editor;
    this.pointers = new Pointers(editor, canvas);

    const scratch = new Scratch();
    const panels = [
      createHeader(openDocument, editor),
      createTools(editor),
      createOptions(editor, openDocument),
      createStatus(editor),
      createPalette(editor, scratch),
    ];
    const layout = el('div', {}, ...panels.map(({ element }) => element), createViewButtons(editor));
    this.element = el('section', { className: 'paint', ariaLabel: 'Paint mode', hidden: true }, layout);
    const clearEdges = watch(
      () => [editor.brush.tool === resize, editor.view.aspect],
      () => editor.brush.tool === resize && showCityClearOfPanels(editor.view, canvas, layout),
    );
    const labels = createLabels(editor, game);
    const sight = createSight(editor);
    const askForName = watch(
      () => [editor.naming],
      () => editor.naming && showNaming(game, editor, editor.naming),
    );
    this.refreshPanels = () => {
      if (world.mode !== 'paint') return;
      // The labels come last, as they keep clear of the others.
      for (const panel of [...panels, sight, labels]) panel.refresh();
      clearEdges();
      askForName();
      canvas.style.cursor = this.pointers.cursorStyle;
    };
    game.overlay.append(sight.element, labels.element, this.element);
    // A phone shows its keyboard only for a field that takes the focus while a touch is being handled.
    canvas.addEventListener('pointerup', this.refreshPanels);
    labels.element.addEventListener('click', this.refreshPanels);
    for (const type of ['click', 'input']) this.element.addEventListener(type, this.refreshPanels);
    new ResizeObserver(() => this.fitToCanvas()).observe(canvas);

    game.actions.add(...shortcutsOf(editor), {
      key: 'Ctrl+O',
      label: 'Open',
      mode: 'paint',
      run: () => showOpen(openDocument),
    });
    pressOnEnter(editor);
    openDocument.addEventListener('open', () => {
      editor.selection = editor.proposal = undefined;
    });
    openDocument.addEventListener('arrive', () => editor.view.lookAt(placeOf(world)));
    openDocument.addEventListener('fresh', () => {
      this.enter();
      editor.view.showAll();
    });
    loadSystems(world, {
      ...paintSystems(editor),
      SteeringSystem: steeringSystem(editor),
      OverlaySystem: overlaySystem(editor, game.stage.scene, scratch),
      PanelSystem: this.refreshPanels,
    });
  }

  enter(): void {
    const { world, view } = this.editor;
    if (world.mode === 'paint') return;
    world.mode = 'paint';
    document.exitPointerLock?.();
    this.fitToCanvas();
    view.riseFrom(placeOf(world), world.preferences.reducedMotion ? undefined : world.camera);
    this.element.hidden = false;
    this.refreshPanels();
  }

  /** Walks from the cell under the pointer, or else from the middle of the view. */
  leave(): void {
    const { editor } = this;
    const { world, view, pointer } = editor;
    const at = pointer && aim(editor, pointer, true);
    const [x, , z] = at ? world.survey.lie.toMetres(at.x, at.z) : [view.x, view.y, view.z];
    const before = placeOf(world);
    this.pointers.letGo();
    if (x !== before.x || z !== before.z) travel(world, { x, z, heading: view.heading }, false);
    world.mode = 'walk';
    editor.pointer = undefined;
    this.element.hidden = true;
    this.canvas.style.cursor = '';
  }

  private fitToCanvas(): void {
    const { clientWidth, clientHeight } = this.canvas;
    this.editor.view.aspect = clientWidth / clientHeight || 1;
  }
}
