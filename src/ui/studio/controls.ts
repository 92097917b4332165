import { capitalised } from '../../formats/words.ts';
import { onPaper, SETTINGS, type SettingName, settingOf, withSetting } from '../../metropolis/poster/revise.ts';
import type { Recipe } from '../../metropolis/recipe.ts';
import { onOffSwitch, setSlider, slider, strip } from '../controls.ts';
import { el } from '../dom.ts';
import type { Studio } from './studio.ts';

export function section(title: string, ...children: Node[]): HTMLElement {
  return el('section', {}, el('h2', {}, title), ...children);
}

export function row(...children: Node[]): HTMLElement {
  return el('div', { className: 'row' }, ...children);
}

/** A button for each option. `apply` chooses one, and `holds` tells whether it is chosen. */
export function choices<Option extends string>(
  studio: Studio,
  label: string,
  options: readonly Option[],
  apply: (recipe: Recipe, option: Option) => Recipe,
  holds: (recipe: Recipe, option: Option) => boolean,
): HTMLElement {
  const buttons = options.map((option) => {
    const button = el(
      'button',
      { onclick: () => studio.revise((recipe) => apply(recipe, option)) },
      capitalised(option),
    );
    studio.watch((recipe) => {
      button.ariaPressed = String(holds(recipe, option));
    });
    return button;
  });
  return strip(label, ...buttons);
}

/** A field that shows part of the recipe, and sends its text once the typing is done. */
export function field(
  studio: Studio,
  label: string,
  read: (recipe: Recipe) => string,
  send: (text: string) => void,
): HTMLInputElement {
  const input = el('input', { ariaLabel: label, title: label, spellcheck: false, autocomplete: 'off' });
  input.onchange = () => send(input.value);
  studio.watch((recipe) => {
    input.defaultValue = read(recipe);
    // What was refused stays in the field, to be corrected.
    if (!studio.problem || document.activeElement !== input) input.value = input.defaultValue;
  });
  return input;
}

/** Whether `target` is a field with typing in it that the recipe has not taken. */
export function hasUnsentText(target: EventTarget | null): boolean {
  return (
    target instanceof HTMLInputElement &&
    target.type === 'text' &&
    !target.readOnly &&
    target.value !== target.defaultValue
  );
}

/** A slider, or a switch for a setting that is 0 or 1. */
export function dialFor(studio: Studio, name: SettingName): HTMLElement {
  const { label, min, max, unit = '' } = SETTINGS[name];
  const isSwitch = max === 1;
  const input = Object.assign(isSwitch ? onOffSwitch() : slider(min, max), { name });
  const shown = el('span', { className: 'muted', ariaHidden: 'true' });
  const change = (recipe: Recipe) =>
    name === 'extent'
      ? onPaper(recipe, studio.opened, recipe.size, input.valueAsNumber)
      : withSetting(recipe, name, isSwitch ? +input.checked : input.value);
  input.oninput = () => studio.revise(change, input);
  input.onchange = () => studio.release();
  studio.watch((recipe) => {
    const value = settingOf(recipe, name);
    if (isSwitch) input.checked = value === 1;
    else setSlider(input, value);
    shown.textContent = `${value}${unit}`;
  });
  return el('label', { className: 'dial' }, label, !isSwitch && shown, input);
}
