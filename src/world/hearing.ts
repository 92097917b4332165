// What the place where the player stands sounds like.
import type { Place } from '../city/city.ts';
import type { Position } from '../city/lie.ts';
import { clamp, cosTurns, mix, smoothstep } from '../city/math.ts';
import type { Survey } from '../kit/neighbours.ts';
import { moversNear } from './movers.ts';
import type { Ambience } from './sound.ts';
import type { World } from './world.ts';

/** How many cells away walls shelter from the wind, and water and trees are heard; and how many, a harbour. */
const EARSHOT = 2;
const HARBOUR_EARSHOT = 6;
const HARBOUR = ['mooring', 'ferry-landing', 'crane', 'pier'];
/** Metres above the water, or above the street, at which it is no longer heard. */
const WATER_REACH = 25;
const STREET_REACH = 14;
/** The hour at which the town is loudest; it is quietest twelve hours later. */
const RUSH_HOUR = 15.5;
/** A mover is heard within so many metres, and at its loudest at so many a second. */
const ROLLING = { reach: 35, speed: 8 };

/** The shares of the cells in earshot that are built on, green and water. */
function sharesAround(survey: Survey, { x, z }: Position, height: number) {
  const share = 1 / (2 * EARSHOT + 1) ** 2;
  const around = { built: 0, green: 0, water: 0 };
  for (let row = -EARSHOT; row <= EARSHOT; row++) {
    for (let column = -EARSHOT; column <= EARSHOT; column++) {
      const { category } = survey.at(x + column, z + row);
      if (category === 'building') around.built += share;
      if (category === 'grass') around.green += share;
      // A real place goes on beyond its edge, where any other has the sea.
      if (category === 'water' || (category === 'void' && !survey.city.geo))
        around.water += share * (1 - smoothstep(3, WATER_REACH, height - survey.lie.waterLift(x + column, z + row)));
    }
  }
  return around;
}

/** From 1 beside the nearest of a harbour's cells, to 0 out of earshot. */
function harbourNear(survey: Survey, { x, z }: Position): number {
  let nearest = HARBOUR_EARSHOT;
  for (let row = -HARBOUR_EARSHOT; row <= HARBOUR_EARSHOT; row++) {
    for (let column = -HARBOUR_EARSHOT; column <= HARBOUR_EARSHOT; column++) {
      if (HARBOUR.includes(survey.at(x + column, z + row).id)) nearest = Math.min(nearest, Math.hypot(row, column));
    }
  }
  return 1 - smoothstep(1, HARBOUR_EARSHOT, nearest);
}

function wallsAt(survey: Survey, { x, z }: Position): 'vault' | 'alley' | 'open' {
  const isBuilt = (east: number, south: number) => survey.at(x + east, z + south).category === 'building';
  if (survey.at(x, z).module.passable && isBuilt(0, 0)) return 'vault';
  const between = (east: number, south: number) => isBuilt(east, south) && isBuilt(-east, -south);
  return between(1, 0) || between(0, 1) || (between(1, 1) && between(1, -1)) ? 'alley' : 'open';
}

function rollingNear(world: World, { x, z }: Position): number {
  const levels = moversNear(world, x, z, ROLLING.reach).map(({ entity, origin }) => {
    const nearness = Math.max(0, 1 - Math.hypot(origin[0] - x, origin[2] - z) / ROLLING.reach);
    return nearness * nearness * Math.min(1, world.components.Body.speed[entity] / ROLLING.speed);
  });
  return Math.max(0, ...levels);
}

export const humAt = (hour: number): number => 0.7 + 0.3 * cosTurns((hour - RUSH_HOUR) / 24);

export function ambienceAt(world: World, place: Place): Ambience {
  const { survey, sky, components, player } = world;
  const { hour, mist, rain } = sky;
  const cell = survey.lie.cellAt(place);
  const feet = components.Pose.y[player];
  const { built, green, water } = sharesAround(survey, cell, feet);
  const low = 1 - smoothstep(4, STREET_REACH, feet - survey.lie.heightAt(place));
  const walls = low > 0.5 ? wallsAt(survey, cell) : 'open';
  const [vault, alley] = [Number(walls === 'vault'), Number(walls === 'alley')];
  const park = smoothstep(0.15, 0.6, green) * low;
  const harbour = harbourNear(survey, cell) * (1 - 0.7 * vault);
  const day = smoothstep(4.5, 6, hour) * (1 - smoothstep(19.5, 21, hour));
  const shelter = Math.max(vault, clamp(built * 2, 0, 1) * low);
  return {
    hum: humAt(hour) * (1 - 0.55 * park - 0.3 * alley),
    wind: mix(1, 0.3, shelter) * clamp(0.7 + 0.3 * rain - 0.45 * mist, 0, 1),
    rain: rain * (1 - 0.65 * vault),
    water: clamp(water * 2.5, 0, 1),
    leaves: park,
    rolling: rollingNear(world, place),
    gulls: harbour * mix(0.15, 1, day),
    halyards: harbour,
    ropes: harbour * low,
    songbirds: park * day * (1 - 0.8 * rain),
    crickets: park * (1 - day) * (1 - rain),
    drips: vault + alley * mix(0.15, 1, sky.wet),
    alley,
    vault,
  };
}
