import type { ChoiceParam, NumberParam, Param } from '../../city/params.ts';
import { onOffSwitch, setSlider, slider, strip } from '../controls.ts';
import { closeOnKey } from '../dialog.ts';
import { el } from '../dom.ts';
import { SETTINGS, type SettingName, type Settings } from './settings.ts';
import { sheet, showSheet } from './sheet.ts';

const LABELS: Record<SettingName, string> = {
  lookSpeed: 'Look speed',
  invertLook: 'Inverted look',
  fov: 'Field of view',
  sound: 'Sound',
  volume: 'Volume',
  quality: 'Quality',
  headBob: 'Head bob',
  reducedMotion: 'Reduced motion',
};

function dial(settings: Settings, name: SettingName, { min, max, step, unit }: NumberParam): HTMLElement {
  const input = Object.assign(slider(min, max, step), { ariaLabel: LABELS[name] });
  const reading = el('span', { className: 'reading muted' });
  const show = () => {
    setSlider(input, Number(settings.values[name]));
    reading.textContent = `${input.value}${unit}`;
  };
  input.oninput = () => {
    settings.set(name, input.valueAsNumber);
    show();
  };
  show();
  return el('div', { className: 'setting' }, LABELS[name], reading, input);
}

function choice(settings: Settings, name: SettingName, { options }: ChoiceParam): HTMLElement {
  const radios = options.map((option) => {
    const checked = settings.values[name] === option;
    return el(
      'label',
      {},
      el('input', { type: 'radio', name, checked, onchange: () => settings.set(name, option) }),
      option,
    );
  });
  return el('div', { className: 'setting' }, LABELS[name], strip(LABELS[name], ...radios));
}

function toggle(settings: Settings, name: SettingName): HTMLElement {
  const input = Object.assign(onOffSwitch(), { checked: settings.values[name] === true });
  input.onchange = () => settings.set(name, input.checked);
  return el('label', { className: 'setting' }, LABELS[name], input);
}

/** Every change takes effect at once, in the city behind the sheet. */
export function showSettings(overlay: HTMLElement, settings: Settings): void {
  const rows = (Object.entries(SETTINGS) as [SettingName, Param][]).map(([name, param]) => {
    if ('min' in param) return dial(settings, name, param);
    return 'options' in param ? choice(settings, name, param) : toggle(settings, name);
  });
  const dialog = sheet('Settings', ...rows);
  dialog.classList.add('settings');
  closeOnKey(dialog, 'O');
  showSheet(overlay, dialog);
}
