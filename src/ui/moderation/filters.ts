import { quote } from '../../city/refusal.ts';
import type { Counts, ListedCity, Selection } from '../../notes/api.ts';
import { strip } from '../controls.ts';
import { el } from '../dom.ts';

const HOUR_MS = 3_600_000;

interface Queue {
  name: string;
  count: keyof Counts;
  selection: Selection;
}

const QUEUES: Queue[] = [
  { name: 'Waiting', count: 'held', selection: { status: 'held' } },
  { name: 'Reported', count: 'reported', selection: { status: 'visible', reported: true } },
  { name: 'Visible', count: 'visible', selection: { status: 'visible' } },
  { name: 'Hidden', count: 'hidden', selection: { status: 'hidden' } },
];
const HOURS = { 'Any time': 0, 'Last hour': 1, 'Last day': 24, 'Last week': 168 };

/** What the operator has asked to see. */
export interface Wanted {
  queue: Queue;
  /** The filters, which apply to every queue. */
  filters: Selection;
  /** Both in words: `in the Waiting queue, containing "watches"`. */
  inWords: string;
}

export function filterBar(cities: ListedCity[], onchange: (isTyping: boolean) => void) {
  let queue = QUEUES[0];
  const tabs = QUEUES.map((own) => {
    const count = el('span', { className: 'count', id: `count-${own.count}` });
    // The count describes the tab and is no part of its name, which stays the same for those who speak it.
    const button = el('button', { ariaLabel: own.name, ariaPressed: String(own === queue) }, own.name, count);
    button.setAttribute('aria-describedby', count.id);
    button.onclick = () => {
      queue = own;
      for (const tab of tabs) tab.button.ariaPressed = String(tab.own === own);
      onchange(false);
    };
    return { own, button, count };
  });
  const text = el('input', { type: 'search', placeholder: 'Containing…', ariaLabel: 'Containing' });
  text.oninput = () => onchange(true);
  const list = (ariaLabel: string, ...options: HTMLOptionElement[]) =>
    el('select', { ariaLabel, onchange: () => onchange(false) }, ...options);
  const named = cities.map(
    ({ name, public: isPublic }) => new Option(isPublic ? name : `${name} (out of sight)`, name),
  );
  const city = list('City', new Option('Every city', ''), ...named);
  const hours = list('Age', ...Object.entries(HOURS).map(([name, count]) => new Option(name, String(count))));
  const queues = strip('Queues', ...tabs.map(({ button }) => button));

  return {
    element: el('section', { className: 'filters', ariaLabel: 'Filters' }, queues, text, city, hours),
    wanted(): Wanted {
      const since = hours.value === '0' ? undefined : Date.now() - Number(hours.value) * HOUR_MS;
      const words = [
        `in the ${queue.name} queue`,
        text.value && `containing ${quote(text.value)}`,
        city.value ? `in ${city.value}` : 'in every city',
        since && `from the ${hours.selectedOptions[0].text.toLowerCase()}`,
      ];
      const filters = { text: text.value || undefined, city: city.value || undefined, since };
      return { queue, filters, inWords: words.filter(Boolean).join(', ') };
    },
    /** Without counts, the tabs show none. */
    showCounts(counts?: Counts): void {
      for (const { own, count } of tabs) count.textContent = counts?.[own.count].toLocaleString('en') ?? '';
    },
  };
}
