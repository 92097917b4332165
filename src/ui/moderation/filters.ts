import type { Selection } from '../../notes/api.ts';
import { el } from '../dom.ts';

const HOUR_MS = 3_600_000;

const QUEUES: Record<string, Selection> = {
  Waiting: { status: 'held' },
  Reported: { status: 'visible', reported: true },
  Visible: { status: 'visible' },
  Hidden: { status: 'hidden' },
};
const HOURS = { 'Any time': 0, 'Last hour': 1, 'Last day': 24, 'Last week': 168 };

export function filterBar(cities: string[], onchange: () => void) {
  let queue = QUEUES.Waiting;
  const tabs = Object.entries(QUEUES).map(([name, selection]) => {
    const tab = el('button', { ariaPressed: String(selection === queue) }, name);
    tab.onclick = () => {
      queue = selection;
      for (const each of tabs) each.ariaPressed = String(each === tab);
      onchange();
    };
    return tab;
  });
  const text = el('input', { type: 'search', placeholder: 'Containing…', ariaLabel: 'Containing', oninput: onchange });
  const city = el('select', { ariaLabel: 'City', onchange }, new Option('Every city', ''));
  city.append(...cities.map((name) => new Option(name, name)));
  const hours = el('select', { ariaLabel: 'Age', onchange });
  hours.append(...Object.entries(HOURS).map(([name, count]) => new Option(name, String(count))));

  return {
    element: el('section', { className: 'filters', ariaLabel: 'Filters' }, el('div', {}, ...tabs), text, city, hours),
    selection: (): Selection => ({
      ...queue,
      text: text.value || undefined,
      city: city.value || undefined,
      since: hours.value === '0' ? undefined : Date.now() - Number(hours.value) * HOUR_MS,
    }),
  };
}
