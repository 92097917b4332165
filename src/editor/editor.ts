import { addComponent, addEntity } from 'bitecs';
import type { City, Place } from '../city/city.ts';
import { copyOfGrid } from '../city/edits.ts';
import { type Bounds, type Grid, VOID } from '../city/grid.ts';
import type { Lie, Position } from '../city/lie.ts';
import type { Side } from '../city/sides.ts';
import type { Name } from '../city/words.ts';
import { createBrushComponents } from '../components/brush.ts';
import { Survey } from '../kit/neighbours.ts';
import type { Reshaping } from '../shaping/reshaping.ts';
import type { ScreenPoint } from '../world/rays.ts';
import type { World } from '../world/world.ts';
import { type Cells, entryOn, type Grouping, type Paint } from './cells/paint.ts';
import type { Patch } from './cells/patch.ts';
import { cellUnder } from './cells/shapes.ts';
import { type Choice, choicesOf } from './choices.ts';
import { pickCell } from './picking.ts';
import type { Session } from './session.ts';
import { View } from './view.ts';
import type { PlacedWords } from './words/cargo.ts';
import type { Region } from './words/regions.ts';
import type { Naming } from './words/subjects.ts';

/** In cells: the brush's sizes, a street's widths, and the sizes of a brush for the land. */
export const WIDTHS = { size: [1, 2, 3, 5, 9], lanes: [1, 2, 3], reach: [3, 5, 9, 15, 25] };
export const widthOf = ({ uses }: Tool): keyof typeof WIDTHS =>
  uses.includes('lanes') ? 'lanes' : uses.includes('reach') ? 'reach' : 'size';

/** What is drawn at the pointer. */
export interface Cursor {
  readonly keys?: ArrayLike<number>;
  readonly box?: Bounds;
  /** Each is tinted in turn, so one that lies within another stands out. */
  readonly regions?: readonly Region[];
  /** A round brush, in cells. */
  readonly ring?: Position & { readonly radius: number };
  /** Cells to be shown as they would be built, and the copy of the city whose palette they point into. */
  readonly ghost?: Cells & { readonly city: City };
  /** Where the brush's arrow or the starting place would point, in cells. */
  readonly arrow?: Place;
  /** A few words for the status line, such as a size. */
  readonly caption?: string;
}

/** One press of a tool. Places are in cells, with fractions. */
export interface Drag {
  /** The land as it was at the press. A drag that changes the land is aimed at this, so that it does not chase itself. */
  readonly lie?: Lie;
  move(to: Position): Cursor;
  /** Runs once a frame, after its moves. It is the place for work too slow to do at every move. */
  advance?(seconds: number): Cursor | undefined;
  release?(): void;
  /** Puts back what the session's own `cancel` does not know of. */
  cancel?(): void;
}

export interface Tool {
  readonly name: string;
  readonly key: string;
  readonly hint: string;
  /** Which of the brush's settings it obeys. */
  readonly uses: readonly (keyof typeof WIDTHS | 'rotation' | 'entry')[];
  /** It points at what is seen. The others point at the ground, so that a cell behind a tower can be reached. */
  readonly pointsAtRoofs?: boolean;
  readonly showsContours?: boolean;
  hover(editor: Editor, at: Position): Cursor;
  press(editor: Editor, at: Position): Drag | undefined;
}

export interface BrushState {
  tool: Tool;
  /** The tool that painted last, to which choosing an entry returns. */
  paintingTool: Tool;
  size: number;
  lanes: number;
  reach: number;
  rotation: Side;
  grouping: Grouping;
  /** The chosen entry's module. It outlasts the entry, which undo may take away. */
  module: string;
  erasing: boolean;
  shiftHeld: boolean;
  seed: number;
  recent: number;
  cursor: Cursor;
}

/** All that a designer sets, for whoever watches for a change. */
export function settingsOf({ tool, size, lanes, reach, rotation, grouping, module, erasing }: BrushState): unknown[] {
  return [tool, size, lanes, reach, rotation, grouping, module, erasing];
}

/** What the pointer has done since the last frame. */
export type PointerAct =
  { kind: 'press'; at: ScreenPoint; tool?: Tool } | { kind: 'move'; at: ScreenPoint } | { kind: 'release' | 'cancel' };

export interface Floating {
  readonly patch: Patch;
  readonly beneath: Patch;
  /** The city's words without those that the patch carries. */
  readonly words: PlacedWords;
  /** Of a pasted copy: it gives new variants to buildings that would merge with their originals. */
  readonly seed?: number;
  /** The grid before the patch's relief was put down, and what that changed. */
  readonly land?: { readonly before: Grid; readonly shown: Reshaping };
}

export interface Selection {
  readonly box: Bounds;
  /** The cells of a shape that does not fill its box, such as an L-shaped building. */
  readonly keys?: readonly number[];
  /** Once it has moved, it floats: what it covers comes back when it moves on, until anything else is edited. */
  readonly floating?: Floating & { readonly state: number };
}

/** Paint mode's state. The brush is an entity, which has a `Stroke` while the pointer is down. */
export class Editor {
  readonly world: World;
  readonly view: View;
  readonly components = createBrushComponents<BrushState, Drag>();
  readonly entity: number;
  readonly acts: PointerAct[] = [];
  /** None while the pointer is off the picture. */
  pointer: ScreenPoint | undefined;
  /** The cell under it. */
  hovered: Position | undefined;
  selection: Selection | undefined;
  clipboard: Patch | undefined;
  /** The edges that a resize would give. */
  proposal: Bounds | undefined;
  /** What the Name tool has taken hold of, until its dialog closes. */
  naming: Naming | undefined;
  /** The name whose label is at a point of the picture. The page's labels supply it. */
  nameLabelledAt: (at: ScreenPoint) => Name | undefined = () => undefined;

  constructor(
    readonly session: Session,
    readonly say: (message: string) => void,
    tool: Tool,
    seed: number,
  ) {
    this.world = session.world;
    this.view = new View(this.world.city, this.world.survey.lie);
    this.entity = addEntity(this.world);
    addComponent(this.world, this.entity, this.components.Brush);
    const selectedModule = () => this.world.city.palette[session.selected].module;
    this.components.Brush[this.entity] = {
      tool,
      paintingTool: tool,
      size: 1,
      lanes: 1,
      reach: 9,
      rotation: 0,
      grouping: 'plots',
      module: selectedModule(),
      erasing: false,
      shiftHeld: false,
      seed,
      recent: VOID,
      cursor: {},
    };
    session.addEventListener('select', () => {
      this.brush.module = selectedModule();
    });
  }

  get brush(): BrushState {
    return this.components.Brush[this.entity];
  }

  get erases(): boolean {
    return this.brush.erasing || this.brush.shiftHeld;
  }

  /** Whether the tool in hand paints cells, and so can erase them. */
  get paints(): boolean {
    return this.brush.tool.uses.some((use) => use === 'entry' || use === 'lanes');
  }

  get choices(): Choice[] {
    return choicesOf(this.world.city, this.world.survey.registry);
  }

  get choice(): Choice {
    const { choices } = this;
    const onModule = choices.filter(({ entry }) => entry.module === this.brush.module);
    return onModule.find(({ moduleIndex }) => moduleIndex === this.session.selected) ?? onModule[0] ?? choices[0];
  }

  choose({ entry, moduleIndex }: Choice): void {
    if (moduleIndex !== undefined) this.session.selected = moduleIndex;
    this.brush.module = entry.module;
    this.erase(false);
  }

  /** A module has no entry to select until its first stroke has added one. */
  selectPainted(): void {
    const { entry, moduleIndex } = this.choice;
    if (entry.module === this.brush.module && moduleIndex !== undefined) this.session.selected = moduleIndex;
  }

  erase(erasing: boolean): void {
    this.brush.erasing = erasing;
    this.take(this.brush.paintingTool);
  }

  toggleErasing(): void {
    this.erase(!(this.paints && this.brush.erasing));
  }

  take(tool: Tool): void {
    if (tool === this.brush.tool) return;
    this.brush.tool = tool;
    if (tool.uses.includes('entry')) this.brush.paintingTool = tool;
    this.selection = undefined;
    this.proposal = undefined;
  }

  /** The cell that is seen under the pointer, which may be a roof in front of `ground`. */
  seenAt(ground: Position): Position {
    return (this.pointer && pickCell(this.world, this.view.rayAt(this.pointer))) ?? cellUnder(ground);
  }

  /** A copy of the city to plan on. Only a `frozen` one keeps its cells and its land while the city is edited. */
  survey(frozen = false): Survey {
    const { city, survey } = this.world;
    const grid = frozen ? copyOfGrid(city.grid) : city.grid;
    return new Survey({ ...city, grid }, survey.registry);
  }

  paint(frozen = false): Paint {
    const survey = this.survey(frozen);
    const { entry, moduleIndex } = this.choice;
    const { rotation, grouping, seed, recent } = this.brush;
    const index = this.erases ? VOID : (moduleIndex ?? entryOn(survey.city, entry.module));
    return { survey, moduleIndex: index, rotation, grouping, seed, recent };
  }
}
