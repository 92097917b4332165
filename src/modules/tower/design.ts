import { blend, brighten, type Neighbour, pick } from '../../kit/index.ts';
import { chooser, designOf, floorsOf } from '../building/design.ts';
import { varied } from '../parts/wall.ts';
import { CROWNS, FACADES, KINDS, type TowerParams } from './params.ts';

/** What each facade is built of, and how wide its panes are, in metres. */
const SKINS = {
  glass: { materials: ['glass'], pane: 1.6 },
  bands: { materials: ['concrete', 'plaster', 'glass'], pane: 2 },
  piers: { materials: ['stone', 'stone', 'brick', 'glass'], pane: 2 },
  grid: { materials: ['concrete', 'brick', 'stone', 'plaster'], pane: 2.6 },
} as const;
const PLAIN_CROWNS = ['flat', 'flat', 'lantern'] as const;
const NEONS = [0xff3f6a, 0x3fd0ff, 0x5dffb0, 0xb06bff, 0x4f7dff, 0xff8a30];

/** All that a tower's cells share, whatever its shape. */
export function towerOf(tower: Pick<Neighbour, 'params' | 'random'>) {
  const params = tower.params as TowerParams;
  const random = (label: string, index?: number) => tower.random(label, index);
  const choose = chooser(tower);
  const floors = floorsOf(params, random('floors'));
  const kind = choose(params.kind, [...KINDS, 'offices'], 'kind');
  const suited =
    params.material === 'glass'
      ? FACADES.slice(0, 1)
      : FACADES.slice(Number(params.material !== 'mixed' || kind === 'flats'));
  const facade = choose(params.facade, suited, 'facade');
  const podiumFloors = floors >= 20 && random('podium') < 0.5 ? 3 : 2;
  const podium = designOf({
    random,
    params: {
      ...params,
      kind: 'townhouse',
      material: choose(params.material, SKINS[facade].materials, 'material'),
      minFloors: podiumFloors,
      maxFloors: podiumFloors,
      windowSpacing: 2.9,
      balconyChance: 0,
      trimColor: 0xcfc8ba,
      facade: facade === 'piers' ? 'pilastered' : 'plain',
      roof: 'flat',
      roofProps: false,
      windowShape: 'wide',
    } as Neighbour['params'],
  });
  const hours = kind === 'offices' ? ([7, 23] as const) : undefined;
  // The shader deals out a tower's lit floors by its colour, so no two are quite the same.
  const wall = brighten(podium.look.wall, 0.88 + random('tone') * 0.08);
  const hasNeon = random('neon') < params.neonChance;
  return {
    params,
    random,
    kind,
    facade,
    floors,
    wall,
    pane: SKINS[facade].pane,
    crown: choose(params.crown, floors < 18 ? PLAIN_CROWNS : [...PLAIN_CROWNS, ...CROWNS], 'crown'),
    /** The colour in which its crown is lit. */
    accent: hasNeon ? pick(NEONS, random('neon color')) : blend(params.windowLight, 0xffffff, 0.3),
    hasNeon,
    /** Many offices are lit whiter than homes are. */
    light: blend(
      params.windowLight,
      0xd8ecff,
      kind === 'offices' ? params.colorVariety * random('light') * random('light') * 1.4 : 0,
    ),
    podium: {
      ...podium,
      isPodium: true,
      look: varied(podium.look, { shutters: false, frames: 0x39414b, hours }),
      base: varied(podium.base, {
        frames: 0x39414b,
        hours: [6, 3],
        litChance: Math.min(1, 1.6 * params.litChance),
      }),
    },
  };
}

export type Tower = ReturnType<typeof towerOf>;
