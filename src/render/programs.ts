import { KINDS, WARES } from '../kit/behaviours.ts';
import { PATTERN_STEPS } from '../kit/carrier.ts';
import { WATER_LEVEL } from '../kit/declared.ts';
import {
  ASPHALT,
  FOLIAGE,
  GLASS,
  LAMP,
  LIT_WINDOW,
  MASONRY,
  type MaterialKey,
  METAL,
  OCCLUDER,
  PAVING,
  ROOFING,
  WATER,
  WOOD,
} from '../kit/materials.ts';
import { FRAME_DEFINES, SHADOW_SIZES } from './frame.ts';
import { MOVING_LIGHTS } from './moving-lights.ts';
import { TALLEST_SHADE } from './shade.ts';
import cityFragment from './shaders/city.fragment.glsl?raw';
import cityVertex from './shaders/city.vertex.glsl?raw';
import common from './shaders/common.glsl?raw';
import curtain from './shaders/curtain.glsl?raw';
import dial from './shaders/dial.glsl?raw';
import finish from './shaders/finish.glsl?raw';
import glowFragment from './shaders/glow.fragment.glsl?raw';
import keyInputs from './shaders/key.glsl?raw';
import lighting from './shaders/lighting.glsl?raw';
import motion from './shaders/motion.vertex.glsl?raw';
import panes from './shaders/panes.glsl?raw';
import patterns from './shaders/patterns.glsl?raw';
import placing from './shaders/placing.vertex.glsl?raw';
import rooms from './shaders/rooms.glsl?raw';
import shadowVertex from './shaders/shadow.vertex.glsl?raw';
import skyFragment from './shaders/sky.fragment.glsl?raw';
import skyVertex from './shaders/sky.vertex.glsl?raw';
import sunlight from './shaders/sunlight.glsl?raw';
import wet from './shaders/wet.glsl?raw';

/** The soft edge of a shadow, in texels. */
const BLUR = 1.1;
const CONSTANTS = [
  ...Object.entries({
    ...KINDS,
    MOVING_LIGHTS,
    PATTERN_STEPS,
    SEA_LEVEL: WATER_LEVEL,
    TALLEST_SHADE: `${TALLEST_SHADE}.`,
  }),
  ...Object.entries(SHADOW_SIZES).map(([name, size]) => [`${name.toUpperCase()}_BLUR`, BLUR / size]),
  ...WARES.map((name, index) => [name.toUpperCase(), index]),
].map(([name, value]) => `#define ${name} ${value}`);
const SHARED = [FRAME_DEFINES, ...CONSTANTS, common].join('\n');
/** Left to itself, a fragment shader's int may have only 16 bits, and a curtain wall packs 24 into one. */
const PRELUDE = `precision highp float;\nprecision highp int;\n${SHARED}`;
/** The city's light and fog, for a shader that is not the city's own. */
export const LIGHTING = [SHARED, finish, sunlight, lighting].join('\n');
/** The fragment stage repeats what the vertex stage hands it. */
export const varyingsOf = (vertex: string): string => vertex.match(/^(flat )?varying .*/gm)?.join('\n') ?? '';

export interface Program {
  vertex: string;
  fragment: readonly string[];
  attributes: string[];
  defines?: string[];
  translucent?: boolean;
}

export const sourcesOf = ({ vertex, fragment }: Program) => ({
  vertexSource: `${PRELUDE}\n${vertex}`,
  fragmentSource: [PRELUDE, finish, ...fragment].join('\n'),
});

/** What a program draws, and what for. */
export type Subject = MaterialKey | 'movers' | 'moving lights' | 'signs';
export type Use = 'picture' | 'wet' | 'glow' | 'mirror';

/** A mod's key, and a mover, may have any behaviour. */
const ANY_SURFACE = 'PATTERNS PANES RIPPLES WETNESS';
const ANY_LIGHT = 'EMISSIVE PANES ROOMS DIALS';
const PARTS = new Map<Subject, string>([
  ...[ASPHALT, PAVING, ROOFING, WOOD, FOLIAGE].map((key) => [key, 'PATTERNS'] as const),
  [MASONRY, 'PATTERNS EAVES'],
  [METAL, 'PATTERNS SHEEN'],
  [GLASS, 'PATTERNS PANES'],
  [WATER, 'RIPPLES'],
  [LIT_WINDOW, 'EMISSIVE PANES ROOMS'],
  [LAMP, 'EMISSIVE DIALS'],
  [OCCLUDER, 'PLAIN'],
  ['signs', 'SIGN'],
  ['movers', `MOVER ${ANY_SURFACE}`],
  ['moving lights', `MOVER ${ANY_LIGHT}`],
]);

/** The parts of the city's shaders that a subject needs, as the names that switch them on. */
export function partsOf(subject: Subject, use: Use): string[] {
  const parts = (PARTS.get(subject) ?? ((subject as MaterialKey).emission ? ANY_LIGHT : ANY_SURFACE)).split(' ');
  if (use === 'wet') return [...parts, 'WETNESS'];
  if (use === 'picture') return parts;
  const few = parts.filter((part) => !/PATTERNS|RIPPLES|WETNESS|EAVES/.test(part));
  if (use === 'mirror') return [...few, 'MIRROR'];
  return [...few, 'HALO', ...(few.includes('EMISSIVE') || subject === 'signs' ? [] : ['MASSES'])];
}

const MOVER_ATTRIBUTES = ['keySurface', 'keyEmission'];

/** For faces that the kit's pen drew. Signs bring the shader of their `letters`. */
export function penProgram(subject: Subject, use: Use, letters = ''): Program {
  const parts = partsOf(subject, use);
  const given = <T>(part: RegExp, ...needed: T[]) => (parts.some((name) => part.test(name)) ? needed : []);
  const picture = [
    sunlight,
    lighting,
    ...given(/PATTERNS/, patterns),
    ...given(/RIPPLES|WETNESS/, wet),
    ...given(/PANES/, panes),
    ...given(/ROOMS/, rooms),
    ...given(/DIALS/, dial),
    cityFragment,
  ];
  return {
    vertex: [keyInputs, placing, motion, sunlight, cityVertex].join('\n'),
    fragment: [
      keyInputs,
      varyingsOf(cityVertex),
      letters,
      ...given(/ROOMS/, curtain),
      ...(use === 'glow' ? [glowFragment] : picture),
    ],
    attributes: [
      'position',
      'tint',
      'behaviour',
      'ground',
      ...given(/MOVER/, ...MOVER_ATTRIBUTES),
      ...given(/SIGN/, 'picture'),
    ],
    defines: parts.map((part) => `#define ${part}`),
  };
}

export const shadowProgram = (ofMovers: boolean): Program => ({
  vertex: [placing, shadowVertex].join('\n'),
  fragment: ['void main() { gl_FragColor = vec4(0); }'],
  attributes: ['position', ...(ofMovers ? MOVER_ATTRIBUTES : [])],
  defines: ofMovers ? ['#define MOVER'] : [],
});

export const SKY: Program = { vertex: skyVertex, fragment: [wet, skyFragment], attributes: ['position'] };
