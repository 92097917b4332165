import type { Drawing } from '../../metropolis/poster/drawing.ts';
import type { Size } from '../../metropolis/poster/paper.ts';
import type { Recipe } from '../../metropolis/recipe.ts';
import { el } from '../dom.ts';
import { download } from '../download.ts';

export type Format = 'png' | 'svg';
export type Subject = Recipe | { readonly drawing: Drawing; readonly size: Size };

/** Buttons that save a poster, drawn off the main thread. While one is being drawn, its progress takes their place. */
export function printControls(job: () => { name: string; subject: Subject }, onFailure: (message: string) => void) {
  let worker: Worker | undefined;
  const progress = el('progress', { ariaLabel: 'Drawing the poster' });
  const cancel = el('button', { onclick: finish }, 'Cancel');
  const save = (format: Format, label: string) => el('button', { onclick: () => start(format) }, label);
  const buttons = [save('png', 'Download PNG'), save('svg', 'Download SVG')];
  const controls = el('div', { className: 'print' }, ...buttons);

  function finish(): void {
    worker?.terminate();
    const focused = document.activeElement === cancel;
    controls.replaceChildren(...buttons);
    if (focused) buttons[0].focus();
  }

  function start(format: Format): void {
    const { name, subject } = job();
    progress.removeAttribute('value');
    controls.replaceChildren(progress, cancel);
    cancel.focus();
    worker = new Worker(new URL('./print-worker.ts', import.meta.url), { type: 'module' });
    worker.onmessage = ({ data }: MessageEvent<number | Blob>) => {
      if (typeof data === 'number') {
        progress.value = data;
        return;
      }
      download(`${name}.${format}`, data);
      finish();
    };
    worker.onerror = ({ message }) => {
      onFailure(`The poster could not be saved: ${message ?? 'a script did not load.'}`);
      finish();
    };
    worker.postMessage({ subject, format });
  }

  return controls;
}
