import { basename } from 'node:path';
import type { City } from '../city/city.ts';
import { quote, Refusal } from '../city/refusal.ts';
import { counted } from '../formats/words.ts';
import { Survey } from '../kit/neighbours.ts';
import type { Drawing } from '../metropolis/poster/drawing.ts';
import { measureWith } from '../metropolis/poster/lettering.ts';
import { chartOf } from '../metropolis/poster/map/chart.ts';
import { Gazetteer } from '../metropolis/poster/map/gazetteer.ts';
import { drawMap, paperFor, titleOf } from '../metropolis/poster/map/print.ts';
import type { Size } from '../metropolis/poster/paper.ts';
import type { MapRecipe } from '../metropolis/recipe.ts';
import { allNames } from '../naming/name-city.ts';
import { cityNameOfFile } from '../notes/city-name.ts';
import { finish } from '../world/search.ts';
import { traceTrails } from '../world/trails.ts';
import { openWithMods } from './mods/open.ts';
import { lacksFont, pngBackend } from './png-backend.ts';
import { warn } from './terminal.ts';

interface CityPoster {
  /** The city's, fit for a file's name. */
  readonly name: string;
  readonly title: string;
  readonly paper: Size;
  draw(recipe: MapRecipe): Drawing;
}

const FONT_ADVICE = 'Install one, or use --format svg, which is lettered by whatever shows it.';

/** A PNG never has empty boxes for letters. It goes without such a name, but not without its title or its stops. */
function withFonts(city: City): City {
  const lost = city.names.filter(({ name }) => lacksFont(name));
  if (lost.length === 0) return city;
  const which = `${counted(lost.length, 'name')}, such as ${quote(lost[0].name)}`;
  warn([`Left out ${which}: this machine has no font for that. ${FONT_ADVICE}`]);
  return { ...city, names: city.names.filter(({ name }) => !lacksFont(name)) };
}

function checkFonts({ layers }: Drawing): void {
  const lost = layers
    .flatMap(({ captions = [] }) => captions)
    .find(({ runs }) => runs.some(({ text }) => lacksFont(text)));
  if (lost) throw new Refusal(`This machine has no font for ${quote(lost.text)}. ${FONT_ADVICE}`);
}

/** Opens any file that `convert` reads, to be drawn with roads of some `weight`. */
export async function openCityPoster(
  path: string,
  { mods, weight, isPng }: { mods?: string; weight: number; isPng: boolean },
): Promise<CityPoster> {
  const { city, registry } = await openWithMods(path, mods);
  const named = { ...city, names: allNames(city, registry) };
  const chart = chartOf(isPng ? withFonts(named) : named, registry, weight);
  const trails = finish(traceTrails(new Survey(city, registry)));
  const gazetteer = new Gazetteer(chart, measureWith(pngBackend.createPen(1, 1))).withTrails(trails);
  const name = cityNameOfFile(basename(path));
  function draw(recipe: MapRecipe): Drawing {
    const drawing = drawMap(gazetteer, recipe);
    if (isPng) checkFonts(drawing);
    return drawing;
  }
  return { name, title: titleOf(city, name), paper: paperFor(chart), draw };
}
