import type { Place } from '../../city/city.ts';
import { projectionOf } from '../../city/geo.ts';
import type { Position } from '../../city/lie.ts';
import { wrap } from '../../city/math.ts';
import { nameIndex } from '../../city/name-index.ts';
import { bearingOf } from '../../city/points.ts';
import { SIDE_NAMES, STEP_X, STEP_Z } from '../../city/sides.ts';
import type { Name } from '../../city/words.ts';
import { capitalised, counted } from '../../formats/words.ts';
import { overlap } from '../../metropolis/poster/drawing.ts';
import type { Chart } from '../../metropolis/poster/map/chart.ts';
import type { Entry, Gazetteer } from '../../metropolis/poster/map/gazetteer.ts';
import { type Findable, finder } from '../../naming/finder.ts';
import { el } from '../dom.ts';
import { coordinatesIn } from './coordinates.ts';

/** A name, a trail, a stop, or a place on the globe. */
export interface Found extends Findable {
  readonly kind: string;
  readonly entry?: Entry;
  /** For a door or a shop, where to stand and look at it. */
  readonly before?: Place;
}

interface Wishes {
  /** Nothing when the search is cleared. */
  show(found: Found | undefined): void;
  go(found: Found): void;
}

const MOST_LISTED = 8;
const HOUSE_NUMBER = /\b\d+[a-z]?\b/i;

/** In cells from the middle of a house, which is the far side of its sidewalk. */
const STANDING_BACK = 1.3;

function placeBefore({ spread }: Chart, { kind, side, cells }: Name): Place | undefined {
  if (!side) return undefined;
  const [[west, north, width, height]] = cells;
  const toward = SIDE_NAMES.indexOf(side);
  const [east, south] = [STEP_X[toward], STEP_Z[toward]];
  // A door and its number are in the left half of their wall.
  const left = kind === 'address' ? 0.3 : 0;
  const wall = {
    x: west + (width + east * (width - 1)) / 2 - south * left,
    z: north + (height + south * (height - 1)) / 2 + east * left,
  };
  const [x, z] = spread.place({ x: wall.x + east * STANDING_BACK, z: wall.z + south * STANDING_BACK });
  const [toX, toZ] = spread.place(wall);
  return { x, z, heading: bearingOf({ x, z }, { x: toX, z: toZ }) };
}

function findableOf(chart: Chart, entry: Entry): Found {
  const { name, street, cells } = entry.name;
  const found = {
    text: name,
    at: entry.middle,
    kind: capitalised(entry.kind),
    entry,
    before: placeBefore(chart, entry.name),
  };
  if (entry.kind !== 'address') return found;
  const on = street ?? nameIndex(chart.city.names).whereIs(cells[0][0], cells[0][1])?.name;
  return { ...found, text: on ? `${name} ${on}` : name, number: name };
}

/** What pasted coordinates find, or why they find nothing. Nothing for any other text. */
function placeAt({ city, field }: Chart, text: string): [Found[], string] | undefined {
  const places = coordinatesIn(text);
  if (places.length === 0) return undefined;
  if (!city.geo) return [[], 'This city has no place on the globe.'];
  const { toCity } = projectionOf(city.geo);
  for (const place of places) {
    const { x, z } = toCity(place);
    const degrees = `${place.latitude.toFixed(5)}, ${place.longitude.toFixed(5)}`;
    if (overlap(field, [x, z, 0, 0])) return [[{ text: degrees, at: [x, z], kind: 'Coordinates' }], ''];
  }
  return [[], 'That place is outside this map.'];
}

function findablesIn({ chart, entries, walks }: Gazetteer): Found[] {
  return [
    ...entries.map((entry) => findableOf(chart, entry)),
    ...walks.flatMap(({ name, stops }) => [
      { text: name, at: stops[0].at, kind: 'Trail' },
      ...stops.flatMap(({ title, at }, index) => (title ? [{ text: title, at, kind: `Stop ${index + 1}` }] : [])),
    ]),
  ];
}

/** A field that lists the names which match, shows the chosen one, and then offers to go there. */
export function searchBox(gazetteer: Gazetteer, player: Position, { show, go }: Wishes) {
  const input = el('input', {
    role: 'combobox',
    ariaLabel: 'Find a name',
    ariaExpanded: 'false',
    ariaAutoComplete: 'list',
    placeholder: gazetteer.chart.city.geo ? 'Name, address or coordinates' : 'Find a name',
    title: 'Find a name, a street and a number, or coordinates (/)',
    dir: 'auto',
    autocomplete: 'off',
    spellcheck: false,
    enterKeyHint: 'search',
    maxLength: 1000,
  });
  const list = el('ul', { id: 'map-names', role: 'listbox', ariaLabel: 'Names', hidden: true, tabIndex: -1 });
  const status = el('p', { role: 'status' });
  const goThere = el('button', { className: 'primary', hidden: true }, 'Go there');
  input.setAttribute('aria-controls', list.id);
  let index: { walks: Gazetteer['walks']; find: (query: string) => Found[] } | undefined;
  let listed: Found[] = [];
  let active = 0;

  /** Many shops share a name, and their street tells them apart. */
  function whereIs({ entry }: Found): string | undefined {
    if (!entry || entry.kind === 'district' || entry.kind === 'address') return undefined;
    const names = nameIndex(gazetteer.chart.city.names);
    const [x, z] = entry.name.cells[entry.name.cells.length >> 1];
    return (entry.kind === 'street' || entry.kind === 'place' ? names.at(x, z, 'district')[0] : names.whereIs(x, z))
      ?.name;
  }

  function activate(option: number): void {
    active = wrap(option, listed.length);
    for (const [at, row] of [...list.children].entries()) row.ariaSelected = String(at === active);
    input.setAttribute('aria-activedescendant', list.children[active].id);
    list.children[active].scrollIntoView({ block: 'nearest' });
  }

  function offer(matches: Found[], message = ''): void {
    listed = matches.slice(0, MOST_LISTED);
    const rows = listed.map((found, at) => {
      const where = whereIs(found);
      const about = el('small', { className: 'muted' }, found.kind, where && ' · ', where && el('bdi', {}, where));
      return el(
        'li',
        { id: `map-name-${at}`, role: 'option', onclick: () => choose(found) },
        el('bdi', {}, found.text),
        about,
      );
    });
    list.replaceChildren(...rows);
    list.hidden = listed.length === 0;
    input.ariaExpanded = String(!list.hidden);
    input.removeAttribute('aria-activedescendant');
    status.textContent = message;
    if (!list.hidden) activate(0);
  }

  function choose(found: Found): void {
    offer([]);
    input.value = found.text;
    Object.assign(goThere, { hidden: false, ariaLabel: `Go there: ${found.text}`, onclick: () => go(found) });
    show(found);
  }

  function named(query: string): [Found[], string] {
    const { walks } = gazetteer;
    if (index?.walks !== walks) index = { walks, find: finder(findablesIn(gazetteer), player) };
    const matches = index.find(query);
    const more = matches.length - MOST_LISTED;
    if (matches.length > 0 || !query.trim()) return [matches, more > 0 ? `And ${counted(more, 'other')}.` : ''];
    const streets = index.find(query.replace(HOUSE_NUMBER, '')).filter(({ entry }) => entry?.kind === 'street');
    return [streets, streets.length > 0 ? 'No house there has that number.' : 'Nothing here has that name.'];
  }

  function search(): void {
    offer(...(placeAt(gazetteer.chart, input.value) ?? named(input.value)));
    goThere.hidden = true;
    show(undefined);
  }

  input.oninput = search;
  input.onblur = () => offer([]);
  input.onfocus = () => input.select();
  // The field keeps the focus, or the list would close before the click.
  list.onmousedown = (event) => event.preventDefault();
  input.onkeydown = (event) => {
    const { key } = event;
    const step = Number(key === 'ArrowDown') - Number(key === 'ArrowUp');
    if (event.isComposing || !(step || key === 'Enter' || (key === 'Escape' && input.value))) return;
    event.preventDefault();
    if (key === 'Escape') input.value = '';
    if (key === 'Escape' || list.hidden) search();
    else if (step) activate(active + step);
    else choose(listed[active]);
  };
  return { input, element: el('div', { className: 'search', role: 'search' }, input, goThere, list, status) };
}
