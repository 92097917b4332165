import { capitalised } from '../../formats/words.ts';
import {
  DPI,
  MM_PER_INCH,
  PAPERS,
  readSize,
  SHAPES,
  type Shape,
  type Size,
  sameSize,
  shaped,
  shapeOf,
} from '../../metropolis/poster/paper.ts';
import { onPaper, type SettingName } from '../../metropolis/poster/revise.ts';
import { type Recipe, STYLE } from '../../metropolis/recipe.ts';
import { el } from '../dom.ts';
import { choices, dialFor, field, row, section } from './controls.ts';
import type { Studio } from './studio.ts';

export function paperSection(studio: Studio): HTMLElement {
  const sized = (recipe: Recipe, size: Size) => onPaper(recipe, studio.opened, size);
  const named = Object.keys(PAPERS).map((name) => ({ name, size: readSize(name) }));

  /** A square goes back to the paper that it was cut from: one that was used before, or else one with a name. */
  function turned({ size }: Recipe, shape: Shape): Size {
    const isUncut = (paper: Size) => shapeOf(paper) !== 'square' && sameSize(shaped(paper, 'square'), size);
    return shaped([...studio.earlier, ...named].find((paper) => isUncut(paper.size))?.size ?? size, shape);
  }
  const shapes = choices(
    studio,
    'Shape',
    SHAPES,
    (recipe, shape) => sized(recipe, turned(recipe, shape)),
    (recipe, shape) => shapeOf(recipe.size) === shape,
  );
  const pixels = field(
    studio,
    'Size: pixels, or like 50x70cm',
    ({ size }) => `${size.width} × ${size.height}`,
    (text) => studio.revise((recipe) => sized(recipe, readSize(text))),
  );

  const unnamed = el('option', { value: '', disabled: true });
  const options = named.map(({ name }) => el('option', { value: name }, capitalised(name)));
  const paper = el('select', { ariaLabel: 'Paper' }, unnamed, ...options);
  paper.onchange = () => studio.revise((recipe) => sized(recipe, shaped(readSize(paper.value), shapeOf(recipe.size))));
  studio.watch(({ size }) => {
    const millimetres = [size.width, size.height].map((side) => Math.round((side / DPI) * MM_PER_INCH));
    unnamed.text = `${millimetres.join(' × ')} mm`;
    paper.value = named.find((each) => sameSize(shaped(each.size, shapeOf(size)), size))?.name ?? '';
  });
  const dials = (Object.keys(STYLE) as SettingName[]).map((name) => dialFor(studio, name));
  return section('Paper', shapes, row(pixels, paper), ...dials);
}
