// The controls that every page shares, so that each kind has one look.

import { el } from './dom.ts';
import { icon } from './hud/icons.ts';
import './controls.css';

export function textButton(text: string, onclick: () => void, className = ''): HTMLButtonElement {
  return el('button', { type: 'button', className, onclick }, text);
}

export function closeButton(onclick: () => void): HTMLButtonElement {
  return el('button', { className: 'icon close', ariaLabel: 'Close', onclick }, icon('close'));
}

/** Joins buttons of which one is pressed, or labelled radio buttons, into one strip. */
export function strip(ariaLabel: string, ...options: HTMLElement[]): HTMLElement {
  return el('div', { className: 'segments', role: 'group', ariaLabel }, ...options);
}

/** A checkbox for what takes effect at once. */
export function onOffSwitch(): HTMLInputElement {
  return el('input', { type: 'checkbox', role: 'switch', className: 'switch' });
}

export function slider(min: number, max: number, step = 1): HTMLInputElement {
  return el('input', { type: 'range', className: 'slider', min: `${min}`, max: `${max}`, step: `${step}` });
}

/** Puts a slider at a value. No browser but Firefox lets a style sheet colour the track up to the thumb by itself. */
export function setSlider(input: HTMLInputElement, value: number): void {
  const [min, max] = [Number(input.min), Number(input.max)];
  input.valueAsNumber = value;
  input.style.setProperty('--filled', `${((value - min) / (max - min)) * 100}%`);
}
