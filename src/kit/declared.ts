import type { Color } from '../city/color.ts';
import type { Point } from '../city/points.ts';
import { NAME_KINDS, type NameKind } from '../city/words.ts';
import type { Behaviour } from './behaviours.ts';
import type { MaterialKey } from './materials.ts';

export type { Point };

/** Heights in metres. */
export const ROAD_LEVEL = 0;
export const PAVEMENT_LEVEL = 0.15;
export const WATER_LEVEL = -1.7;

/** What a footstep sounds like. */
export type Footing = 'asphalt' | 'stone' | 'grass' | 'wood';

/** The most that a walker steps up or down, in metres. */
export const STEP = 0.4;

/** An upright box, turned any way, whose corners are rounded outward by `radius`. A post is a point with a radius. */
export interface Solid {
  /** Its corners in turn, or its one point. */
  readonly outline: readonly Point[];
  readonly radius: number;
  /** Without end for one that stands on the ground. */
  readonly bottom: number;
  readonly top: number;
}

/** A surface to stand on that is not the cell's ground: the two triangles between four corners. */
export interface Deck {
  readonly corners: readonly Point[];
  readonly footing: Footing;
}

/** Something that the player can do, and where they have to look to do it. */
export interface Action {
  readonly label: string;
  readonly at: Point;
  /** For a seat: a point that one faces from it. */
  readonly facing?: Point;
  /** For a lift: where one steps out of it, and a point that one then faces. */
  readonly exit?: readonly [to: Point, toward: Point];
}

/** A rectangle where a note can go: `origin + u * across + v * up`, seen from the side where u runs right and v up. */
export interface Spot {
  /** `wall:north:0:1` for side, floor and bay; `bench`; `ground`. Its kind is the part before any colon. */
  readonly name: string;
  readonly origin: Point;
  readonly across: Point;
  readonly up: Point;
  /** For one that lies on the land, how far above it. The land may be creased where the rectangle is flat. */
  readonly aboveLand?: number;
  /** The corners of the window above, just in front of its glass, which a note keeps lit. */
  readonly window?: readonly [Point, Point, Point, Point];
}

export interface Light {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly color: Color;
  /** How far its pool reaches, in metres. */
  readonly reach: number;
  readonly buzzes: boolean;
}

export const SIGN_FONTS = ['sans', 'serif'] as const;

/** How a sign's letters look. */
export interface Manner {
  readonly color?: Color;
  readonly font?: (typeof SIGN_FONTS)[number];
  /** Makes them a light, which lives as a lamp with this behaviour does: `AFTER_DARK`, `neon` or `blink`. */
  readonly glow?: Behaviour;
  /** It reads from the top down. */
  readonly downward?: boolean;
}

/** A text, and the upright rectangle that it has to fit, in metres. */
export interface Sign extends Required<Manner> {
  readonly text: string;
  readonly middle: Point;
  /** One metre to the reader's right, and one metre up. They are square to each other, however the land lies. */
  readonly across: Point;
  readonly up: Point;
  readonly width: number;
  readonly height: number;
  /** The height of the land beneath it. */
  readonly ground: number;
}

export const bitOf = (kind: NameKind): number => 1 << NAME_KINDS.indexOf(kind);

/** What a cell declared while it was drawn, in world metres. Solids, decks, actions and signs are declared at near detail alone. */
export interface Declared {
  /** The height of the ground; a function takes metres east and south of the cell's centre. None: nobody can stand here. */
  ground: number | ((x: number, z: number) => number) | undefined;
  /** The level from which that height counts. None: from the land beneath. */
  groundBase: number | undefined;
  footing: Footing;
  /** The height of the tallest mass. */
  top: number;
  readonly solids: Solid[];
  readonly decks: Deck[];
  readonly actions: Action[];
  readonly lights: Light[];
  readonly signs: Sign[];
  /** The kinds of name that its rule asked for (see `bitOf`). A change to any other leaves it as it is. */
  namesRead: number;
}

/** What a mover's rule drew and declared, in metres from the mover's pose, with +z ahead. */
export interface Body extends Omit<Declared, 'ground' | 'groundBase' | 'footing' | 'top' | 'namesRead'> {
  readonly parts: readonly { readonly key: MaterialKey; readonly words: Int32Array }[];
  /** The corners of the box that holds it, and how far it reaches from its origin. */
  readonly low: Point;
  readonly high: Point;
  readonly radius: number;
}

export function nothingDeclared(): Declared {
  return {
    ground: undefined,
    groundBase: undefined,
    footing: 'stone',
    top: 0,
    solids: [],
    decks: [],
    actions: [],
    lights: [],
    signs: [],
    namesRead: 0,
  };
}
