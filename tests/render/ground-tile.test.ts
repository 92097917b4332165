import { describe, expect, test } from 'vitest';
import { draw } from '../../src/city/random.ts';
import { Buckets } from '../../src/kit/buckets.ts';
import { defineModule, PAVEMENT_LEVEL } from '../../src/kit/index.ts';
import { OCCLUDER } from '../../src/kit/materials.ts';
import { Pen } from '../../src/kit/pen.ts';
import { GroundMaps } from '../../src/render/ground-maps.ts';
import { groundTile } from '../../src/render/ground-tile.ts';
import { paintLamplight } from '../../src/render/lamplight.ts';
import { MassMap, TILE } from '../../src/render/mass-map.ts';
import { TALLEST_SHADE } from '../../src/render/shade.ts';
import { relight } from '../../src/world/cells.ts';
import { worldOf, worldWith } from '../support/built.ts';
import { plan } from '../support/plan.ts';

const TEXEL = 0.75;
const HEIGHT = 12;
const open = (id, build = (_) => {}) =>
  defineModule({
    id,
    category: 'sidewalk',
    params: {},
    build(ctx) {
      ctx.ground(PAVEMENT_LEVEL);
      build(ctx);
    },
  });
const block = (ctx) => ctx.mass(-3, 3, 0, HEIGHT, -3, 3);
const MODS = {
  o: open('bare'),
  x: open('block', block),
  l: open('light', (ctx) => ctx.light([0, 4, 0], 0xffffff, 16)),
  r: open('terrace', (ctx) => {
    block(ctx);
    ctx.light([0, HEIGHT + 2, 0], 0xffffff, 10);
  }),
  h: open('beacon', (ctx) => ctx.light([0, 40, 0], 0xffffff, 10)),
  c: open('canopy', (ctx) => ctx.mass(-3, 3, 3, 5, -3, 3)),
  s: open('seat', (ctx) => ctx.solid(-0.9, 0.9, -0.3, 0.3, 0.9)),
};

/** The maps of a plan that is drawn with the marks above, to ask about a place in metres. */
function mapsOf(rows) {
  const city = plan`${rows.map((row) => '.'.repeat(row.length)).join('\n')}`;
  const first = city.palette.length;
  city.palette = [...city.palette, ...Object.values(MODS).map(({ id }) => ({ name: id, module: id, shifts: {} }))];
  city.grid.cells.set([...rows.join('')].map((mark) => first + Object.keys(MODS).indexOf(mark)));
  const world = worldWith(Object.values(MODS), city, { x: 3, z: 3, heading: 0 });
  return (x, z) => {
    const [column, row] = [Math.floor(x / TEXEL), Math.floor(z / TEXEL)];
    const { pools, shade } = groundTile(world, Math.floor(column / TILE), Math.floor(row / TILE));
    const at = ((row % TILE) * TILE + (column % TILE)) * 4;
    const eaves = (shade[at + 2] / 255) * TALLEST_SHADE;
    return { light: pools[at], floor: pools[at + 3], contact: shade[at], enclosure: shade[at + 1], eaves };
  };
}

describe('lamplight', () => {
  test('reaches a wall, and not the street behind it', () => {
    const at = mapsOf(['ooooo', 'ooloo', 'xxxxx', 'ooooo']);
    expect(at(15, 11.6).light).toBeGreaterThan(100);
    // These two are equally far from the lamp.
    expect(at(24.4, 9).light).toBeGreaterThan(30);
    expect(at(15, 18.4).light).toBe(0);
  });

  test('stops at a corner, and passes under a canopy', () => {
    const at = mapsOf(['oooo', 'clxo', 'oooo']);
    expect(at(19, 9).light).toBe(0);
    expect(at(0.5, 9).light).toBeGreaterThan(30);
  });

  test('is stopped by a wall in another tile, and lies evenly across the border', () => {
    const at = mapsOf(['ooooooolo', 'oooooooxo', 'ooooooooo']);
    expect(Math.abs(at(47.9, 3).light - at(42.1, 3).light)).toBeLessThan(2);
    expect(Math.abs(at(48.1, 3).light - at(41.9, 3).light)).toBeLessThan(2);
    expect(at(48.4, 13).light).toBe(0);
  });

  test('on a roof stays on that roof, and from high in the air lies nowhere', () => {
    const at = mapsOf(['orxoooho']);
    expect(at(13, 3)).toMatchObject({ floor: HEIGHT });
    expect(at(13, 3).light).toBeGreaterThan(60);
    expect(at(4.5, 3).light).toBe(0);
    expect(at(39, 3).light).toBe(0);
  });

  test('passes no wall, however it is turned', () => {
    const map = new MassMap();
    const texels = new Uint8ClampedArray(TILE * TILE * 4);
    for (let seed = 0; seed < 60; seed++) {
      const angle = draw(seed, 'angle') * 2 * Math.PI;
      const [east, south, gap] = [Math.cos(angle), Math.sin(angle), 1.2 + 4 * draw(seed, 'gap')];
      const light = {
        x: 22 + 4 * draw(seed, 'x'),
        y: 4,
        z: 22 + 4 * draw(seed, 'z'),
        color: 0xffffff,
        reach: 14,
        buzzes: false,
      };
      const [x, z] = [light.x + east * gap, light.z + south * gap];
      const pen = new Pen(new Buckets());
      pen.use(OCCLUDER).upright(x - south * 20, z + east * 20, x + south * 20, z - east * 20, 0, 9);
      map.clear(0, 0, TEXEL);
      map.add(pen.buckets.of(OCCLUDER).floats.subarray(0, 24));
      paintLamplight(texels, map, [light], { heightAt: () => 0 });
      let [before, behind] = [0, 0];
      for (let i = 0; i < TILE * TILE; i++) {
        const past = (((i % TILE) + 0.5) * TEXEL - x) * east + ((Math.floor(i / TILE) + 0.5) * TEXEL - z) * south;
        if (past > 1.2) behind += texels[4 * i];
        else before += texels[4 * i];
      }
      expect([seed, behind]).toEqual([seed, 0]);
      expect(before).toBeGreaterThan(20_000);
    }
  });
});

describe('shade', () => {
  const at = mapsOf(['xxxxxxxx', 'xooooooo', 'xooooooo', 'xooooooo', 'xoooocos', 'xoxooooo', 'xoxooooo', 'xoxooooo']);

  test('is deepest in a corner, less along a wall, and gone in the open', () => {
    const [corner, wall, middle] = [at(6.4, 6.4), at(24, 6.4), at(21, 18)];
    for (const kind of ['contact', 'enclosure']) {
      expect(corner[kind]).toBeGreaterThan(wall[kind] * 1.2);
      expect(wall[kind]).toBeGreaterThan(70);
      expect(middle[kind]).toBe(0);
    }
  });

  test('fills an alley from wall to wall', () => {
    expect(at(9, 39).enclosure).toBeGreaterThan(1.7 * at(24, 9).enclosure);
  });

  test('lies under a canopy and a seat', () => {
    expect(at(33, 27).contact).toBeGreaterThan(120);
    expect(at(45, 27).contact).toBeGreaterThan(100);
    expect(at(45, 30).contact).toBe(0);
  });

  test('knows where the eaves of the nearest wall are', () => {
    expect(at(24, 6.7).eaves).toBeCloseTo(HEIGHT, 0);
    expect(at(24, 10).eaves).toBe(0);
  });
});

test('with no time to spare, a cell that changes in every frame keeps no tile from being painted', () => {
  const painted = new Set();
  const engine = {
    createRawTexture: () => ({ getEngine: () => null }),
    updateTextureData: (_, __, x, y) => painted.add(`${x},${y}`),
    onContextRestoredObservable: { add() {} },
  };
  const world = worldOf(plan`.`);
  Object.assign(world.time, { now: () => 1, deadline: 0 });
  const maps = new GroundMaps(engine);
  for (let frame = 0; frame < 6 * 560; frame++) {
    relight(world, 0, 0);
    maps.update(world);
  }
  expect(painted.size).toBe(256);
});
