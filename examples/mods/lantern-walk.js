// A pergola whose paper lanterns wake as the player comes near, and sleep again behind them. Paint a row of it.
import {
  AROUND,
  blend,
  brighten,
  clamp,
  defineModule,
  EAST,
  LAMP,
  METAL,
  mix,
  PAVEMENT_LEVEL,
  SOUTH,
  WEST,
  WOOD,
} from 'citykit/kit';
import { plaza } from 'citykit/modules';

/** Each change of state rebuilds a cell, so brightness goes in steps. */
const STEPS = 10;
// In metres.
const WAKES_WITHIN = 16;
const FADE = 8;
const HEIGHT = 3.7;
const POST = 0.09;
const PAPER = [
  [0, -0.5],
  [0.13, -0.48],
  [0.24, -0.33],
  [0.24, -0.17],
  [0.12, -0.02],
  [0, 0],
];
const ROWS = [-2 / 3, 0, 2 / 3];
const COLUMNS = [-0.6, 0, 0.6];

/** One gate and the rails that run along the walk, which follows z. */
function timbers(ctx, half, span) {
  ctx.use(WOOD, ctx.params.timber).shade(0.6, 1);
  for (const x of [-span, span]) {
    ctx.box(x - POST, x + POST, 0, HEIGHT - 0.16, -POST, POST, AROUND);
    ctx.box(x - 0.11, x + 0.11, HEIGHT - 0.16, HEIGHT, -half, half);
    ctx.solid(x - POST, x + POST, -POST, POST, HEIGHT);
  }
  for (const z of ROWS) ctx.box(-span - 0.35, span + 0.35, HEIGHT, HEIGHT + 0.12, z * half - 0.05, z * half + 0.05);
}

/** Hangs from the frame's origin. `awake` runs from 0 to 1. */
function lantern(ctx, color, awake, cord) {
  if (ctx.detail === 'near') ctx.use(METAL, 0x202020).box(-0.008, 0.008, 0, cord, -0.008, 0.008, AROUND);
  if (awake > 0) ctx.use(LAMP, brighten(color, mix(0.3, 0.72, awake)));
  else ctx.use(WOOD, color);
  ctx.shade(1, 0.25).prism(ctx.detail === 'near' ? 12 : 4, PAPER);
}

export default defineModule({
  id: 'lantern-walk',
  category: 'sidewalk',
  params: {
    timber: { color: '#7d3527' },
    firstColor: { color: '#ff5a2e' },
    secondColor: { color: '#ffb84a' },
  },

  build(ctx, _cell, cellSize, neighbours) {
    const { firstColor, secondColor } = ctx.params;
    const half = cellSize / 2;
    const span = half - 0.6;
    const along = [EAST, WEST].some((side) => neighbours.toward(side).id === 'lantern-walk') ? EAST : SOUTH;
    ctx.include(plaza, { fountain: false });
    if (ctx.detail === 'overview') return;
    timbers(ctx.face(along, 0, PAVEMENT_LEVEL), half, span);

    const awake = ctx.state / STEPS;
    if (awake > 0) ctx.light([0, 3, 0], brighten(blend(firstColor, secondColor, 0.7), awake), 7);
    ROWS.forEach((z, row) => {
      COLUMNS.forEach((x, column) => {
        const index = row * COLUMNS.length + column;
        const cord = mix(0.15, 0.75, ctx.cellRandom('cord', index));
        ctx.face(along, x * span, PAVEMENT_LEVEL + HEIGHT - cord, z * half);
        lantern(ctx, blend(firstColor, secondColor, ctx.cellRandom('paper', index)), awake, cord);
      });
    });
  },

  system(world) {
    for (const cell of world.cells) {
      const wanted = Math.round(STEPS * clamp((WAKES_WITHIN - cell.distance) / FADE, 0, 1));
      cell.state += Math.sign(wanted - cell.state);
    }
  },
});
