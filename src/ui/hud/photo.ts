import { el } from '../dom.ts';
import { download } from '../download.ts';
import type { Game } from '../game.ts';

/** The buttons stay this long after the pointer last stirred, and then leave the picture bare. */
const LINGER_MS = 3000;

/** `citykit-2027-03-14-210507.png`, by the player's own clock. */
function pictureName(): string {
  const [day, time] = new Date().toLocaleString('sv').split(' ');
  return `citykit-${day}-${time.replaceAll(':', '')}.png`;
}

/** A copy of the picture with the map's credit in its corner, which the page shows beside the canvas and not in it. */
function credited(picture: HTMLCanvasElement, credit: string): HTMLCanvasElement {
  const { width, height } = picture;
  const copy = el('canvas', { width, height });
  const pen = copy.getContext('2d') as CanvasRenderingContext2D;
  pen.drawImage(picture, 0, 0);
  const size = Math.max(11, height / 64);
  pen.font = `${size}px system-ui, sans-serif`;
  const across = Math.min(pen.measureText(credit).width, width - size);
  pen.fillStyle = 'rgb(13 19 34 / 70%)';
  pen.fillRect(width - across - size, height - size * 1.6, across + size, size * 1.6);
  pen.fillStyle = '#f1e9da';
  pen.fillText(credit, width - across - size / 2, height - size * 0.45, across);
  return copy;
}

/** Saves the view at the screen's full resolution, whatever is being drawn to hold the frame rate. */
export function savePicture({ world, stage, canvas, say }: Game): void {
  const { resolution } = stage;
  stage.resolution = 1;
  stage.draw();
  // The canvas keeps its picture only until this task ends, and both of these copy it at once.
  const { credit } = world.city;
  (credit ? credited(canvas, credit) : canvas).toBlob((picture) => {
    if (!picture) return say('The browser could not make a picture of this size.');
    const name = pictureName();
    download(name, picture);
    say(`Saved ${name}`);
  });
  stage.resolution = resolution;
}

/** Hides the interface, but for two buttons that fade. Returns what turns it on and off. */
export function addPhotoMode(game: Game): (on?: boolean) => void {
  const buttons = el(
    'div',
    { className: 'shutter', hidden: true },
    el('button', { className: 'primary', onclick: () => savePicture(game) }, 'Save a picture', el('kbd', {}, 'C')),
    el('button', { onclick: () => toggle(false) }, 'Done', el('kbd', {}, 'F')),
  );
  game.overlay.append(buttons);

  let resting: number | undefined;
  const wake = () => {
    if (buttons.hidden) return;
    buttons.classList.remove('resting');
    clearTimeout(resting);
    resting = window.setTimeout(() => buttons.classList.add('resting'), LINGER_MS);
  };
  const toggle = (on?: boolean) => {
    buttons.hidden = !document.body.classList.toggle('photo', on);
    wake();
  };
  addEventListener('pointerdown', wake);
  // The touch that wakes the buttons must not end in a click on one of them.
  game.canvas.addEventListener('touchend', (event) => !buttons.hidden && event.cancelable && event.preventDefault());
  addEventListener('pointermove', () => document.pointerLockElement || wake());
  addEventListener('keydown', ({ key }) => key === 'Escape' && toggle(false));
  return toggle;
}
