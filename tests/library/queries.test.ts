import { readFileSync } from 'node:fs';
import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import { Scene } from '@babylonjs/core/scene.js';
import { describe, expect, onTestFinished, test } from 'vitest';
import { draw } from '../../src/city/random.ts';
import { defineModule, WOOD } from '../../src/kit/index.ts';
import { attachCity } from '../../src/library/babylon/index.ts';
import { buildCity, readCity, writeCity } from '../../src/library/index.ts';
import { caster } from './caster.ts';

Logger.LogLevels = Logger.NoneLogLevel;
const street = () => ({
  ...readCity('=======\n.......\n.###.#.\n.......'),
  names: [{ name: 'Rue de l’Été', kind: 'street', cells: [[0, 0, 7, 1]] }],
  start: { x: 15, z: 3, heading: 90 },
});
/** A raft that goes east at a metre a second. */
const raft = defineModule({
  id: 'raft',
  category: 'road',
  params: {},
  build: (ctx) => ctx.ground(0),
  entities: {
    raft: {
      body(ctx) {
        ctx.use(WOOD).box(-2, 2, 0, 0.3, -2, 2);
        ctx.deck(-2, 2, -2, 2, 0.3);
      },
    },
  },
  system(world) {
    const entity = world.query('raft')[0] ?? world.spawn('raft');
    entity.moveTo({ x: 3 + world.time, y: 0, z: 3, heading: 90 });
  },
});

describe.each([
  ['left', -1],
  ['right', 1],
])('in a %s-handed scene', (hand, south) => {
  /** A place in the city's own metres. */
  const at = (x, y, z) => new Vector3(x, y, z * south);
  const near = ({ x, y, z }) => ({ x: expect.closeTo(x, 1), y: expect.closeTo(y, 1), z: expect.closeTo(z, 1) });
  const plain = ({ x, y, z }) => ({ x, y, z });

  function attached(given, options) {
    const engine = Object.assign(new NullEngine(), { getDeltaTime: () => 100 });
    onTestFinished(() => engine.dispose());
    const scene = Object.assign(new Scene(engine), { useRightHandedSystem: hand === 'right' });
    const camera = new FreeCamera('Eye', at(3, 2, 3), scene);
    const render = (frames) => {
      for (let frame = 0; frame < frames; frame++) scene.render();
    };
    return { city: attachCity(scene, given, options), camera, render };
  }

  test('a character steps up a kerb, stops at a wall and at the edge, and is freed from a building', () => {
    const { city } = attached(street());
    expect([city.start.position, city.start.forward].map(plain)).toEqual([at(15, 0, 3), at(1, 0, 0)].map(near));
    expect([3, 9, -500].map((z) => city.groundAt(15, z * south))).toEqual([0, 0.15, undefined]);
    const feet = city.start.position.clone();
    city.move(feet, at(0, 0, 30));
    expect(feet.y).toBe(0.15);
    expect(feet.z * south).toBeGreaterThan(6);
    expect(feet.z * south).toBeLessThan(12.5);
    expect(city.move(at(15, 0, 3), at(900, 0, 0)).x).toBeCloseTo(41.5, 0);
    const freed = city.move(at(15, 0, 15), Vector3.Zero());
    expect(city.raycast({ origin: freed.add(at(0, 50, 0)), direction: at(0, -1, 0) }).point.y).toBeCloseTo(freed.y, 1);
    expect(() => city.move(feet, at(Number.NaN, 0, 0))).toThrow(/not three numbers/);
  });

  test('names are found, and a route goes round the houses', () => {
    const { city } = attached(street());
    expect(city.find('ete')).toMatchObject([{ name: 'Rue de l’Été', kind: 'street', position: at(21, 0, 3) }]);
    expect(city.nameAt(at(9, 0, 3))).toBe('Rue de l’Été');
    const route = city.route(at(15, 0, 3), at(15, 0, 21));
    expect([route[0], route.at(-1)].map(plain)).toEqual([at(15, 0, 3), at(15, 0.15, 21)].map(near));
    expect(route.map(({ x, z }) => city.groundAt(x, z))).toEqual(route.map(({ y }) => y));
    expect(attached(readCity(`${'='.repeat(30)}\n`.repeat(2))).city.route(at(3, 0, 3), at(3, 0, 900))).toBeUndefined();
  });

  test('the city’s own notes have their places, and follow an edit', () => {
    const { city } = attached(street());
    expect(city.notes).toEqual([]);
    const words = { title: 'One', text: 'Look up.', trail: 'Walk' };
    const notes = [{ ...words, anchor: { x: 1, z: 0, spot: 'ground', u: 0.5, v: 0.5 } }];
    city.edit({ kind: 'properties', set: { notes } });
    expect(city.notes.map(({ position, ...rest }) => [rest, plain(position)])).toEqual([[words, near(at(9, 0, 3))]]);
    city.edit({ kind: 'paint', entry: 'water', x: 1, z: 0 });
    expect(city.cellAt(city.notes[0].position)).not.toEqual({ x: 1, z: 0 });
  });

  test('an edit changes the attached copy and its answers, and is taken back', () => {
    const given = street();
    const before = writeCity(given);
    const { city } = attached(given);
    const named = writeCity(city.city);
    const down = { origin: at(15, 99, 3.5), direction: at(0, -1, 0) };
    expect(city.raycast(down)).toMatchObject({ material: 'Asphalt', cell: { x: 2, z: 0 } });
    const undo = city.edit({ kind: 'paint', entry: 'building', ...city.raycast(down).cell });
    expect(city.raycast(down).point.y).toBeGreaterThan(5);
    expect([city.groundAt(15, 3 * south), writeCity(given)]).toEqual([0.15, before]);
    city.edit(undo);
    expect([city.raycast(down).material, writeCity(city.city)]).toEqual(['Asphalt', named]);
  });

  test('a mod’s mover is struck by a ray, and carries a character', () => {
    const { city, render } = attached(street(), { mods: [raft] });
    city.edit({ kind: 'paint', entry: 'raft', x: 0, z: 0 });
    render(1);
    const hit = city.raycast({ origin: at(20, 0.2, 3), direction: at(-1, 0, 0) });
    expect([city.problems, plain(hit.point), plain(hit.normal)]).toEqual([
      [],
      near(at(5.1, 0.2, 3)),
      near(at(1, 0, 0)),
    ]);
    const feet = city.move(at(3, 0.3, 3), Vector3.Zero());
    render(50);
    expect(plain(city.move(feet, Vector3.Zero()))).toEqual(near(at(8, 0.3, 3)));
  });

  test('the walker moves the camera, and the sky is held or let run', () => {
    let turn = 0;
    const { city, camera, render } = attached(street(), { walker: () => ({ forward: Number(!turn), turn }), hour: 5 });
    render(10);
    expect(plain(camera.position)).toEqual(near(at(18.2, 1.65, 3)));
    turn = 90;
    render(1);
    expect(plain(camera.getDirection(new Vector3(0, 0, -south)))).toEqual(near(at(0, 0, 1)));
    city.setWeather('rain');
    expect([city.hour, city.weather]).toEqual([5, 'rain']);
    city.setHour();
    render(1);
    expect(city.hour).toBeGreaterThan(5);
    expect(() => city.setHour(25)).toThrow(/hour/);
    expect(() => city.setWeather('snow')).toThrow(/snow/);
  });

  test('on a hill, a ray meets what three’s own ray meets in the built city', () => {
    const hill = readCity(readFileSync(new URL('../../assets/hill-town.city.json', import.meta.url)));
    const { city } = attached(hill);
    const { eye } = city.start;
    const cell = city.cellAt(eye);
    const casts = buildCity(hill, { area: { x: cell.x - 6, z: cell.z - 6, width: 13, height: 13 } }).meshes.map(caster);
    const from = [eye.x, eye.y, eye.z * south];
    let hits = 0;
    for (let ray = 0; ray < 25; ray++) {
      const along = new Vector3(
        ...[0, 1, 2].map((axis) => draw(ray, 'way', axis) - (axis === 1 ? 0.65 : 0.5)),
      ).normalize();
      const distance = Math.min(...casts.map((cast) => cast(from, along.asArray())?.distance ?? Infinity));
      const hit = city.raycast({ origin: eye, direction: at(...along.asArray()), length: 18 });
      expect(hit?.distance).toEqual(distance < 18 ? expect.closeTo(distance, 2) : undefined);
      hits += Number(distance < 18);
    }
    expect(hits).toBeGreaterThan(10);
  });
});
