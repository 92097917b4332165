import { writeFile } from 'node:fs/promises';
import { type Command, InvalidArgumentError, Option } from 'commander';
import type { City } from '../../city/city.ts';
import type { Bounds } from '../../city/grid.ts';
import { quote, Refusal } from '../../city/refusal.ts';
import type { GlbOptions } from '../../formats/glb/export.ts';
import { TILES } from '../../formats/glb/tiles.ts';
import type { Registry } from '../../kit/registry.ts';
import { checkOverwrite, onFile } from '../files.ts';
import { earlierModel } from '../made-again.ts';
import { withModsOption } from '../mods/option.ts';
import { warn } from '../terminal.ts';
import { writeBeside } from '../write-beside.ts';

const EXAMPLES = `
Examples:
  citykit convert place.osm place.city.json
  citykit convert place.osm place.city.json --elevation heights.tif
  citykit convert town.city.json town.glb
  citykit convert town.city.json centre.glb --area 48,48,32,32 --detail far
  citykit convert town.city.json level.glb --collision --lights --tiles`;

type ModelFlags = GlbOptions & { compress?: boolean; force?: boolean };
const MODEL_FLAGS = ['area', 'detail', 'collision', 'lights', 'tiles', 'compress'] as const;

function readArea(given: string): Bounds {
  const [, x, z, width, height] = /^(-?\d+),(-?\d+),(\d+)[,x](\d+)$/.exec(given.replaceAll(' ', ''))?.map(Number) ?? [];
  if (width > 0 && height > 0) return { x, z, width, height };
  throw new InvalidArgumentError('It must be X,Z,WIDTH,HEIGHT in cells, such as 48,48,32,32.');
}

function readTiles(given: string): number {
  const side = /^\d+$/.test(given) ? Number(given) : 0;
  if (side >= TILES.least && side <= TILES.most) return side;
  throw new InvalidArgumentError(`It must be a number of cells from ${TILES.least} to ${TILES.most}.`);
}

async function writeModel(
  out: string,
  city: City,
  registry: Registry,
  { force, compress, ...options }: ModelFlags,
): Promise<void> {
  const overwrite = { force, lossIn: earlierModel };
  await checkOverwrite(out, overwrite);
  const [{ exportGlb }, { describeFault }, { withProgress }, { createCanvas }] = await Promise.all([
    import('../../formats/glb/export.ts'),
    import('../../kit/builder.ts'),
    import('../progress.ts'),
    import('@napi-rs/canvas'),
  ]);
  const encoder = compress ? (await import('meshoptimizer/encoder')).MeshoptEncoder : undefined;
  await encoder?.ready;
  const canvas = (width: number, height: number) => createCanvas(width, height).getContext('2d');
  const { parts, faults } = await withProgress('Building', (onProgress) =>
    onFile(out, () => exportGlb(city, registry, canvas, { ...options, encoder, onProgress })),
  );
  warn(faults.map(describeFault));
  await withProgress('Writing', (advance) => {
    function* counted() {
      for (const [index, part] of parts.entries()) {
        advance(index / parts.length);
        yield part;
      }
    }
    return writeBeside(out, (draft) => writeFile(draft, counted(), { flush: true }), overwrite);
  });
}

async function raised(city: City, path: string, registry: Registry): Promise<City> {
  const [{ withElevation }, { checkElevationFile }, { readWithinLimit }] = await Promise.all([
    import('../../formats/elevation/ground.ts'),
    import('../../formats/elevation/sniff.ts'),
    import('../load-city.ts'),
  ]);
  const ground = await onFile(path, async () => {
    const bytes = await readWithinLimit(path, checkElevationFile);
    return withElevation(city, new Uint8Array(bytes).buffer, registry);
  });
  warn(ground.report);
  return ground.city;
}

async function convert(
  input: string,
  out: string,
  flags: ModelFlags & { mods?: string; elevation?: string },
): Promise<void> {
  const { mods, elevation, ...model } = flags;
  const format = /\.(json|txt|glb)$/i.exec(out)?.[1].toLowerCase();
  if (!format) throw new Refusal(`${quote(out)} must end in .city.json, .plan.txt or .glb.`);
  const misplaced = format !== 'glb' && MODEL_FLAGS.find((flag) => model[flag]);
  if (misplaced) throw new Refusal(`--${misplaced} is for a .glb alone.`);
  const [{ openWithMods }, { saveCity, sayDropped }] = await Promise.all([
    import('../mods/open.ts'),
    import('../save-city.ts'),
  ]);
  const { city: read, registry, unkept } = await openWithMods(input, mods);
  const city = elevation === undefined ? read : await raised(read, elevation, registry);
  if (format === 'glb') await writeModel(out, city, registry, model);
  else sayDropped([...unkept, ...(await saveCity(out, city, { force: model.force, registry }))]);
  console.log(out);
}

export default function addConvert(program: Command): void {
  withModsOption(program.command('convert'))
    .description("Turn a city into another format, and print the new file's path.")
    .argument('<in>', 'a city file, a plan or an OpenStreetMap export')
    .argument('<out>', 'the .city.json, .plan.txt or .glb to write')
    .option('--elevation <file>', "for a real place: take the ground's heights from this GeoTIFF")
    .option('--area <x,z,width,height>', 'for a .glb: these cells alone, from their north-west one', readArea)
    .addOption(
      new Option('--detail <level>', 'for a .glb: far is much smaller, near the default').choices(['near', 'far']),
    )
    .option('--collision', 'for a .glb: add meshes to stand on and run into, which are not drawn')
    .option('--lights', 'for a .glb: add a point light for each lamp')
    .addOption(
      new Option('--tiles [cells]', 'for a .glb: cut it into squares that an engine can cull')
        .preset(`${TILES.usual}`)
        .argParser(readTiles),
    )
    .option('--compress', 'for a .glb: pack it with meshopt, for three.js and Babylon')
    .option('--force', 'replace OUT even if it holds other work')
    .addHelpText('after', EXAMPLES)
    .action(convert);
}
