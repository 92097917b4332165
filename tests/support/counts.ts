import { once } from 'node:events';
import { get } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';

/** In the page. Counts what one frame hands to WebGL, in all passes: of `window.drawFrame`, or else of the game. */
export async function countDrawn() {
  const gl = WebGL2RenderingContext.prototype;
  // Which argument holds the count of vertices, and which the count of instances.
  const calls = {
    drawElements: [1],
    drawArrays: [2],
    drawRangeElements: [3],
    drawElementsInstanced: [1, 4],
    drawArraysInstanced: [2, 3],
  };
  const originals = Object.fromEntries(Object.keys(calls).map((name) => [name, gl[name]]));
  const drawn = { calls: 0, ranges: 0, triangles: 0 };
  for (const [name, [vertices, instances]] of Object.entries(calls)) {
    gl[name] = (...args) => {
      drawn.calls++;
      drawn.triangles += (args[vertices] / 3) * (args[instances] ?? 1);
    };
  }
  // Many ranges of one buffer in one call.
  const multi = window.citykit?.canvas.getContext('webgl2').getExtension('WEBGL_multi_draw') ?? {};
  multi.multiDrawElementsWEBGL = (_mode, counts, _first, _type, _offsets, _firstOffset, ranges) => {
    drawn.calls++;
    drawn.ranges += ranges;
    drawn.triangles += counts.slice(0, ranges).reduce((sum, count) => sum + count) / 3;
  };
  await (window.drawFrame ? window.drawFrame() : window.citykit.step(0));
  Object.assign(gl, originals);
  delete multi.multiDrawElementsWEBGL;
  return drawn;
}

/**
 * In the page. Carries the player from one place to another at a run, and returns for each frame the bytes that an
 * Apple GPU would copy: the whole size of a buffer, at every call that writes to it.
 */
export function copiedWhileCrossing({ from, to }) {
  const { world, canvas, step } = window.citykit;
  const gl = canvas.getContext('webgl2');
  const frames = [];
  for (const name of ['bufferData', 'bufferSubData']) {
    gl[name] = (target, ...args) => {
      WebGL2RenderingContext.prototype[name].call(gl, target, ...args);
      if (frames.length > 0) frames[frames.length - 1] += gl.getBufferParameter(target, gl.BUFFER_SIZE);
    };
  }
  const steps = Math.hypot(to[0] - from[0], to[1] - from[1]) / 0.7;
  // The first frames are the journey to the start.
  for (let frame = -100; frame < steps; frame++) {
    const share = Math.max(0, frame / steps);
    world.components.Pose.x[world.player] = from[0] + (to[0] - from[0]) * share;
    world.components.Pose.z[world.player] = from[1] + (to[1] - from[1]) * share;
    if (frame >= 0) frames.push(0);
    step(0.1);
  }
  for (const name of ['bufferData', 'bufferSubData']) delete gl[name];
  return frames;
}

export const gzippedSize = (bytes) => gzipSync(bytes, { level: 9 }).length;

/** The bytes that a server sends for some files to a browser that takes Brotli. */
export async function servedSize(files) {
  let bytes = 0;
  for (const { url } of files) {
    const [response] = await once(get(url, { headers: { 'Accept-Encoding': 'gzip, deflate, br' } }), 'response');
    bytes += (await buffer(response)).length;
  }
  return bytes;
}

/** Every file that the page has asked for so far, or until a mark. */
export async function filesAskedFor(page, mark) {
  const urls = await page.evaluate((mark) => {
    const until = mark ? performance.getEntriesByName(mark)[0].startTime : Infinity;
    const resources = performance.getEntriesByType('resource').filter(({ startTime }) => startTime < until);
    return [location.href, ...resources.map(({ name }) => name)];
  }, mark);
  return Promise.all(
    [...new Set(urls)].map(async (url) => ({ url, body: Buffer.from(await (await fetch(url)).arrayBuffer()) })),
  );
}
