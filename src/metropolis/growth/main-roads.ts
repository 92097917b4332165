import Alea from 'alea';
import { mix } from '../../city/math.ts';
import { GridIndex } from './box-index.ts';
import { type Heading, RADIANS_PER_DEGREE, sideways, toward, turned, turnToAlign } from './heading.ts';
import { type Network, NO_ROOM } from './network.ts';

/** The share of a bend that carries over to the next step, which makes curves of what would be jitter. */
const BEND_MEMORY = 0.85;
/** The distance from one branch to the next, in road gaps. */
const BRANCH_EVERY = [0.7, 1.3] as const;
/** A branch needs a clear circle beside its road. Its radius, in road gaps. */
const BRANCH_ROOM = 0.45;
/** How far a blocked road runs on to meet what blocks it, in steps. */
const JOIN_REACH = 6;
/** How far a road runs on before its branches start, in road gaps. */
const HEAD_START = 0.3;
const LEAST_JOIN_SINE = 0.1;
/** The turns that it tries, in radians, so that a road which runs alongside another still merges into it. */
const JOIN_SWERVES = [0, 0.15, -0.15, 0.3, -0.3, 0.6, -0.6, 1.2, -1.2];
const EAST: Heading = { x: 1, y: 0 };

interface Junction {
  readonly point: number;
  /** The round in which its branches start. */
  readonly due: number;
}

interface Road {
  tip: number;
  heading: Heading;
  readonly level: number;
  bend: number;
  steps: number;
  /** In spacings. */
  untilBranch: number;
}

/** A pull toward the axes also holds the first road near one of them. */
export function firstHeading(seed: number, axisPull: number): Heading {
  const random = Alea(seed, 'heading');
  const axis = random() < 0.5 ? EAST : sideways(EAST, 1);
  return turned(axis, (random() * 2 - 1) / (1 + 2 * axisPull));
}

/** Grows the main roads from the centre point, all a step at a time, so that no direction takes the whole field. */
export function growMainRoads(network: Network): void {
  const { seed, width, height, roadLevels, roadStep, roadGap, roadBend, axisPull, ringPull } = network.growth;
  if (roadLevels === 0) return;
  const random = Alea(seed, 'roads');
  const built = new GridIndex(width, height, roadGap / 2);
  const junctions: Junction[] = [];
  let roads: Road[] = [];
  const blocked: Road[] = [];
  let round = 0;

  const nextBranch = () => roadGap * mix(...BRANCH_EVERY, random());
  const start = (tip: number, heading: Heading, level: number): Road => ({
    tip,
    heading,
    level,
    bend: 0,
    steps: 0,
    untilBranch: nextBranch(),
  });

  function steer(road: Road): void {
    const swerve = (random() * 2 - 1) * roadBend * RADIANS_PER_DEGREE;
    road.bend = mix(swerve * 1.5, road.bend, BEND_MEMORY);
    const outward =
      road.tip === 0 ? road.heading : toward(network.x[road.tip] - width / 2, network.y[road.tip] - height / 2);
    const pull = axisPull * turnToAlign(road.heading, EAST) + ringPull * turnToAlign(road.heading, outward);
    road.heading = turned(road.heading, road.bend + pull / 100);
  }

  function meetWhatBlocks({ tip, heading }: Road): void {
    for (const swerve of JOIN_SWERVES) {
      if (network.join(tip, turned(heading, swerve), roadStep * JOIN_REACH, LEAST_JOIN_SINE) !== NO_ROOM) return;
    }
  }

  /** Returns whether the road goes on. */
  function advance(road: Road): boolean {
    steer(road);
    const point = network.step(road.tip, road.heading, roadStep, road.level);
    if (point === NO_ROOM) {
      if (road.steps > 0) blocked.push(road);
      return false;
    }
    built.add(point, network.x[point], network.y[point], network.x[point], network.y[point]);
    if (network.stop[point]) return false;
    road.tip = point;
    road.steps++;
    road.untilBranch -= roadStep;
    if (road.untilBranch <= 0) {
      if (roadLevels > 1) junctions.push({ point, due: round + (HEAD_START * roadGap) / roadStep });
      road.untilBranch = nextBranch();
    }
    return true;
  }

  function isOpen(junction: number, heading: Heading): boolean {
    const radius = BRANCH_ROOM * roadGap * network.spacing[junction];
    const x = network.x[junction] + heading.x * radius * 1.3;
    const y = network.y[junction] + heading.y * radius * 1.3;
    if (x < 0 || y < 0 || x > width || y > height) return false;
    const count = built.search(x - radius, y - radius, x + radius, y + radius);
    for (let i = 0; i < count; i++) {
      const [offX, offY] = [network.x[built.found[i]] - x, network.y[built.found[i]] - y];
      if (offX * offX + offY * offY < radius * radius) return false;
    }
    return true;
  }

  function branch(junction: number): void {
    const level = Math.min(roadLevels, network.level[junction] + 1);
    for (const side of [-1, 1]) {
      const heading = sideways(network.headingAt(junction), side);
      if (isOpen(junction, heading)) roads.push(start(junction, heading, level));
    }
  }

  const first = network.headingAt(0);
  const arms = [first, { x: -first.x, y: -first.y }, sideways(first, 1), sideways(first, -1)];
  roads = arms.map((heading, arm) => start(0, heading, arm < 2 ? 1 : 2)).filter(({ level }) => level <= roadLevels);
  while (roads.length > 0) {
    roads = roads.filter(advance);
    round++;
    while (junctions.length > 0 && junctions[0].due <= round) branch((junctions.shift() as Junction).point);
  }
  // Joined any sooner, a road would stop the one that it met.
  blocked.forEach(meetWhatBlocks);
  network.roadPoints = network.count;
}
