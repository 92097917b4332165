import { distance, OLD_TOWN, RIM, type Site, Use } from './site.ts';

/** Cells between clock towers, at least: a quarter of the shorter side, within these limits. */
const TOWER_SPACING = { min: 24, max: 64 };
/** Cells of the site for each tower. */
const TOWER_CATCHMENT = 3600;
/** A tower is seen whole from this many cells away; further than the second, it is lost in the haze. */
const VIEW = { near: 7, far: 16 };

/** What each cell on the way adds to a view. A view along a row of house fronts is worth nothing. */
const SCENERY: Record<number, number> = {
  [Use.PLAZA]: 4,
  [Use.WATER]: 2,
  [Use.BRIDGE]: 2,
  [Use.ROAD]: 1,
  [Use.CROSSWALK]: 1,
};

const blocksView = (use: number) => use === Use.LOT || use === Use.BUILDING || use === Use.TOWER || use === Use.GRASS;

/** How much is to be seen on looking straight at a cell from one side. */
function vista({ uses }: Site, cell: number, step: number): number {
  let worth = 0;
  for (let i = 1; i <= VIEW.far; i++) {
    const use = uses[cell + i * step];
    if (use === undefined || blocksView(use)) return i > VIEW.near ? worth : 0;
    worth += SCENERY[use] ?? 0;
  }
  return worth;
}

/** Stands clock towers where they close a long view: across a square, or down a street or a canal. The best comes first. */
export function raiseTowers(site: Site): number[] {
  const { uses, steps, width, height } = site;
  const places: { cell: number; worth: number }[] = [];
  for (let cell = 0; cell < uses.length; cell++) {
    if (uses[cell] !== Use.LOT) continue;
    let view = 0;
    for (const step of steps) if (uses[cell + step] === Use.SIDEWALK) view = Math.max(view, vista(site, cell, step));
    if (view >= VIEW.near) places.push({ cell, worth: view - (VIEW.near * site.remoteness(cell)) / OLD_TOWN });
  }
  const spacing = Math.min(TOWER_SPACING.max, Math.max(TOWER_SPACING.min, Math.min(width, height) / 4));
  const towers: number[] = [];
  for (const { cell } of places.sort((a, b) => b.worth - a.worth)) {
    if (towers.length >= uses.length / TOWER_CATCHMENT) break;
    if (towers.some((tower) => distance(site, tower, cell) < spacing)) continue;
    towers.push(cell);
    uses[cell] = Use.TOWER;
  }
  return towers;
}

/** The sidewalk with the best straight view of a tower, and the side (0 is north) on which the tower then lies. */
export function viewpoint(site: Site, tower: number): { cell: number; side: number } | undefined {
  const { uses, steps, width } = site;
  const views = steps.flatMap((step, side) => {
    const found = [];
    for (let i = 1, worth = 0; i <= VIEW.far; i++) {
      const cell = tower - i * step;
      const x = cell % width;
      if (uses[cell] === undefined || blocksView(uses[cell]) || x < RIM || x >= width - RIM) break;
      worth += SCENERY[uses[cell]] ?? 0;
      if (i >= VIEW.near && [Use.SIDEWALK, Use.BRIDGE].some((use) => use === uses[cell]))
        found.push({ cell, side, worth: worth - i / 2 });
    }
    return found;
  });
  return views.sort((a, b) => b.worth - a.worth)[0];
}
