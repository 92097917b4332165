import type { Switches } from '../../notes/api.ts';
import { onOffSwitch } from '../controls.ts';
import { el } from '../dom.ts';

const LABELS: Record<keyof Switches, [name: string, effect: string]> = {
  premoderate: ['Review first', 'Every new note waits here.'],
  readOnly: ['Read-only', 'No one can leave a note.'],
  classroom: ['One classroom', 'Reports count by visitor, not by network.'],
};

export function switchesPanel(
  flip: (change: Partial<Switches>) => Promise<unknown>,
  onfailure: (error: unknown) => void,
) {
  const controls = (Object.keys(LABELS) as (keyof Switches)[]).map((key) => {
    const [name, effect] = LABELS[key];
    const box = onOffSwitch();
    // Until the server has answered, a second press would be sent out of order.
    box.onclick = () => box.ariaBusy !== 'true';
    box.onchange = async () => {
      box.ariaBusy = 'true';
      await flip({ [key]: box.checked }).catch((error) => {
        box.checked = !box.checked;
        onfailure(error);
      });
      box.ariaBusy = null;
    };
    return {
      key,
      box,
      label: el('label', {}, box, el('strong', {}, name), el('span', { className: 'muted' }, effect)),
    };
  });
  return {
    element: el(
      'section',
      { className: 'switches panel', ariaLabel: 'Switches' },
      ...controls.map(({ label }) => label),
    ),
    show(switches: Switches): void {
      for (const { key, box } of controls) box.checked = switches[key];
    },
  };
}
