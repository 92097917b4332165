import { type BuildContext, MASONRY } from '../../kit/index.ts';
import { backing, type Look, requireRoom, type WallArea } from './wall.ts';
import { openingIn, window } from './windows.ts';

/** How a facade is divided. */
export interface Storeys {
  readonly floors: number;
  /** Windows to a floor. By default, one about every 2.4 m. */
  readonly bays?: number;
  /** By default the floors share the whole height. */
  readonly floorHeight?: number;
  /** The height of the lowest floor's own floor; by default, the foot of the wall. */
  readonly level?: number;
  /** The number of the lowest floor, so that facades one above another are lit differently. By default, 1. */
  readonly first?: number;
}

const BAY_WIDTH = 2.4;

/** A wall with floors of windows. */
export function facade(ctx: BuildContext, look: Look, area: WallArea, storeys: Storeys): void {
  requireRoom('a facade', area, 0.3, 0.3);
  backing(ctx, look, area, area.backed);
  if (ctx.detail === 'overview') return;
  const { x0, x1, y0, y1, z, side } = area;
  const { floors, floorHeight = (y1 - y0) / floors, level = y0, first = 1 } = storeys;
  const { bays = Math.max(1, Math.round((x1 - x0) / BAY_WIDTH)) } = storeys;
  const bayWidth = (x1 - x0) / bays;
  const near = ctx.detail === 'near';
  let pier = x0;
  for (let bay = 0; bay < bays; bay++) {
    const centre = x0 + (bay + 0.5) * bayWidth;
    let spandrel = y0;
    for (let floor = 0; floor < floors; floor++) {
      const opening = openingIn(look, centre, bayWidth, level + floor * floorHeight, floorHeight, z);
      window(ctx, look, opening, { side, floor: first + floor, bay, bayWidth });
      if (!near) continue;
      ctx.use(MASONRY, look.wall, look.pattern).wall(opening.x0, opening.x1, spandrel, opening.y0, z);
      spandrel = opening.y1;
      if (floor < floors - 1) continue;
      ctx.wall(opening.x0, opening.x1, spandrel, y1, z).wall(pier, opening.x0, y0, y1, z);
      pier = opening.x1;
    }
  }
  if (near) ctx.use(MASONRY, look.wall, look.pattern).wall(pier, x1, y0, y1, z);
}
