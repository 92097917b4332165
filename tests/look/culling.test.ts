import { readFileSync } from 'node:fs';
import alea from 'alea';
import { expect, test } from 'vitest';
import { cross, dot } from '../../src/city/points.ts';
import { readCityFile } from '../../src/formats/city-file.ts';
import { QUAD_WORDS } from '../../src/kit/buckets.ts';
import { growCity } from '../../src/metropolis/layout/grow-city.ts';
import { cull } from '../../src/render/culling.ts';
import { Frustum, sightOf } from '../../src/render/sight.ts';
import { settle } from '../../src/systems/schedule.ts';
import { travel } from '../../src/world/player.ts';
import { worldOf } from '../support/built.ts';
import { matrixOf, rangesSeen } from '../support/picture.ts';

const [WIDTH, HEIGHT] = [192, 108];

/** Draws every face into a depth buffer, with no culling but of backs, and returns the quad at each pixel. */
function quadsOnScreen({ merged }, m) {
  const nearness = new Float64Array(WIDTH * HEIGHT);
  const shown = [];
  function fill(a, b, c, quad) {
    const edges = [cross(b, c), cross(c, a), cross(a, b)];
    const volume = dot(a, edges[0]);
    if (volume <= 0) return;
    const [[left, right], [low, high]] = [WIDTH, HEIGHT].map((size, axis) => {
      if (a[2] <= 0 || b[2] <= 0 || c[2] <= 0) return [0, size - 1];
      const at = [a, b, c].map((corner) => ((corner[axis] / corner[2] + 1) * size) / 2 - 0.5);
      return [Math.max(0, Math.ceil(Math.min(...at))), Math.min(size - 1, Math.floor(Math.max(...at)))];
    });
    for (let row = low; row <= high; row++) {
      for (let column = left; column <= right; column++) {
        const [x, y] = [(2 * column + 1) / WIDTH - 1, (2 * row + 1) / HEIGHT - 1];
        let [least, sum] = [0, 0];
        for (const edge of edges) {
          const share = edge[0] * x + edge[1] * y + edge[2];
          least = Math.min(least, share);
          sum += share;
        }
        if (least < 0 || sum / volume <= nearness[row * WIDTH + column]) continue;
        nearness[row * WIDTH + column] = sum / volume;
        shown[row * WIDTH + column] = quad;
      }
    }
  }
  for (const buffer of merged.buffers.values()) {
    const { floats: f } = buffer;
    for (let quad = 0; buffer.key.role === 'surface' && quad < buffer.quads; quad++) {
      const corner = (at) =>
        [0, 1, 3].map((i) => m[i] * f[at] + m[4 + i] * f[at + 1] + m[8 + i] * f[at + 2] + m[12 + i]);
      const corners = [0, 6, 12, 18].map((word) => corner(quad * QUAD_WORDS + word));
      if (corners.every(([x, , w]) => x > w) || corners.every(([x, , w]) => x < -w)) continue;
      const [a, b, c, d] = corners;
      fill(a, b, c, { buffer, quad });
      fill(a, c, d, { buffer, quad });
    }
  }
  return shown.filter(Boolean);
}

test.each([
  ['a grown city', () => growCity({ seed: '31', size: '96' })],
  ['the hill town', () => readCityFile(readFileSync('assets/hill-town.city.json', 'utf8'))],
])('in %s, most is left out of a picture, and nothing that would show', (name, make) => {
  const city = make();
  const world = worldOf(city);
  const random = alea(name);
  let [pixels, missing, drawn, all] = [0, 0, 0, 0];
  for (let view = 0; view < 8; view++) {
    const [x, , z] = world.survey.lie.toMetres(random() * city.grid.width, random() * city.grid.height);
    travel(world, { x, z, heading: random() * 360 });
    settle(world);
    const lifted = view % 4 === 3 ? { y: world.camera.y + 24, pitch: -20 } : { pitch: 8 };
    const camera = { ...world.camera, ...lifted };
    const ranges = rangesSeen([world.merged], camera);
    for (const { buffer, quad } of quadsOnScreen(world, matrixOf(camera))) {
      pixels++;
      if (!ranges.get(buffer)?.some((start, i, list) => i % 2 === 0 && quad >= start && quad < list[i + 1])) missing++;
    }
    for (const list of ranges.values()) drawn += list.reduce((sum, at, i) => sum + (i % 2 ? at : -at), 0);
    all += world.merged.live;
  }
  expect(pixels).toBeGreaterThan(8 * WIDTH * HEIGHT * 0.4);
  expect(missing).toBe(0);
  expect(drawn / all).toBeLessThan(0.25);
});

test('one sweep serves two pictures, also what only the second of them shows', () => {
  const world = worldOf(growCity({ seed: '31', size: '48' }), { x: 144, z: 144, heading: 0 });
  const { camera: eye, merged } = world;
  const [down, up] = [-70, 20].map((pitch) => new Frustum(matrixOf({ ...eye, pitch })));
  const quadsAbove = (...frustums) =>
    [...cull(sightOf([merged], { eye, frustums, isFromEye: true }), up).values()]
      .flat()
      .reduce((sum, at, i) => sum + (i % 2 ? at : -at), 0);
  expect(quadsAbove(down)).toBeLessThan(quadsAbove(up) / 2);
  expect(quadsAbove(down, up) / quadsAbove(up)).toBeCloseTo(1, 1);
});
