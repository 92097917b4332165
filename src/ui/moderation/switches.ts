import type { Switches } from '../../notes/api.ts';
import { el } from '../dom.ts';

const LABELS: Record<keyof Switches, [name: string, effect: string]> = {
  premoderate: ['Review first', 'Every new note waits here.'],
  readOnly: ['Read-only', 'No one can leave a note.'],
  classroom: ['One classroom', 'Reports count by visitor, not by network.'],
};

/** `flip` resolves to whether the server took the change. */
export function switchesPanel(switches: Switches, flip: (change: Partial<Switches>) => Promise<boolean>): HTMLElement {
  const controls = Object.entries(LABELS).map(([key, [name, effect]]) => {
    const box = el('input', { type: 'checkbox', checked: switches[key as keyof Switches] });
    box.onchange = async () => {
      const wanted = box.checked;
      if (!(await flip({ [key]: wanted }))) box.checked = !wanted;
    };
    return el('label', {}, box, el('strong', {}, name), el('span', { className: 'muted' }, effect));
  });
  return el('section', { className: 'switches panel', ariaLabel: 'Switches' }, ...controls);
}
