import { brighten, defineModule, LIT_WINDOW, MASONRY, mix, PAVEMENT_LEVEL, shop, turn, WOOD } from '../../kit/index.ts';
import { nameOnWall } from '../parts/nameplates.ts';
import { shopName, waresOf } from '../parts/shop-names.ts';
import { ON_WALL } from '../parts/wall.ts';
import { wayThrough } from '../passage/index.ts';
import { about, turned } from './shapes.ts';

/** A passage with wider arches, columns toward the street, and shop windows in the wall behind. */
export default defineModule({
  id: 'arcade',
  base: 'passage',
  category: 'building',
  joins: true,
  fitsLand: true,
  passable: true,
  params: { shops: { default: true } },
  build(ctx, _cell, cellSize, cell) {
    wayThrough(ctx, cellSize, cell, 0.85, ({ side, kind, z }, isClosed, { design, base }, { reach, foot, spring }) => {
      const { paint, trim, windowLight } = design.base;
      if (kind === 'open' && ctx.detail === 'near') {
        const shaft = turned(0.2, foot, 0.2, foot + 0.6, 0.15, foot + 0.7, 0.13, spring - 0.45, 0.22, spring - 0.17);
        for (const x of [-reach - 0.15, reach + 0.15])
          about(ctx, x, 0, z + 0.05, () => ctx.use(MASONRY, trim).shade(0.7, 1).prism(8, shaft));
      }
      if (!isClosed || kind !== 'party' || !ctx.params.shops || ctx.detail === 'overview') return;
      const front = turn(side, 2);
      const named = nameOnWall(ctx, 'shop', front);
      const { name, wares } = shopName(ctx, front, waresOf(named));
      const luck = ctx.cellRandom('shop', side);
      ctx.face(front);
      const sill = Math.max(ctx.heightAt(-reach, -reach), ctx.heightAt(reach, -reach)) - base + PAVEMENT_LEVEL + 0.5;
      const [head, glass] = [spring - 0.42, 0.04 - reach];
      if (head - sill < 0.6) return;
      // The wall between the two windows is left for notes.
      for (const x0 of [0.25 - reach, 0.62]) {
        const x1 = x0 + reach - 0.87;
        ctx.use(LIT_WINDOW, windowLight, shop(mix(23, 27, luck), luck, wares)).wall(x0, x1, sill, head, glass);
        if (ctx.detail !== 'near') continue;
        ctx.use(WOOD, paint).box(x0 - 0.08, x1 + 0.08, foot, sill, -reach, glass + 0.1, ON_WALL);
        for (const x of [x0 - 0.07, x1]) ctx.box(x, x + 0.07, sill, head, -reach, glass + 0.05, ON_WALL);
      }
      const board = { x0: 0.15 - reach, x1: reach - 0.15, y0: head, y1: spring - 0.04, z: glass + 0.08 };
      ctx.use(WOOD, paint).box(board.x0, board.x1, head, board.y1, -reach, board.z, ON_WALL);
      ctx.sign(board, named?.name ?? name, { color: 0xe8cf94, font: 'serif' });
      ctx.light([0, head, 0], brighten(windowLight, 0.6), 5);
    });
  },
});
