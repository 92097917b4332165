/** Stands for the city at `/`. */
export const MAIN_CITY = 'main';

const LONGEST = 64;
const CITY_NAME = /^[\p{L}\p{N}][\p{L}\p{M}\p{N}_-]*$/u;

/** Why a city cannot be published under this name, or nothing when it can. */
export function cityNameProblem(name: string): string | undefined {
  if (CITY_NAME.test(name) && [...name].length <= LONGEST) return;
  return `A city's name is 1 to ${LONGEST} letters, digits, hyphens or underscores, and starts with a letter or a digit.`;
}

/** The name that a file's name or a title suggests: "Old Town.city.json" gives "Old-Town". */
export function cityNameFrom(title: string): string {
  const stem = title.normalize().replace(/(\.(city|plan))?\.(json|txt|osm)$/i, '');
  const words = stem.replace(/[^\p{L}\p{M}\p{N}_-]+/gu, '-').replace(/^[^\p{L}\p{N}]+|-+$/gu, '');
  return [...words].slice(0, LONGEST).join('') || 'city';
}
