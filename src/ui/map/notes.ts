import { counted } from '../../formats/words.ts';
import type { Gazetteer } from '../../metropolis/poster/map/gazetteer.ts';
import { el } from '../dom.ts';
import type { GameNotes, NotePlace } from '../game.ts';
import type { Markers } from './markers.ts';

/** In cells: a stop is read from the ground beside its note. */
const STOP_REACH = 1.6;

function legendOf(places: readonly NotePlace[]): (Node | string)[] {
  const notes = places.reduce((sum, place) => sum + place.notes, 0);
  const key = (className: string, words: string, isShown: boolean) =>
    isShown ? [' ', el('span', { className: `key ${className}` }, words)] : [];
  return [
    `${counted(notes, 'note')}:`,
    ...key(
      'unread',
      'unread',
      places.some(({ unread }) => unread),
    ),
    ...key(
      'read',
      'read',
      places.some(({ unread }) => !unread),
    ),
    ...key(
      'unread city',
      'the city’s own',
      places.some(({ kind }) => kind === 'city'),
    ),
  ];
}

/** Puts the whole city's notes and its trails on the map as each arrives. `traced` ends when the trails have. */
export function showNotes(notes: GameNotes | undefined, gazetteer: Gazetteer, markers: Markers, redraw: () => void) {
  const { spread, city } = gazetteer.chart;
  const legend = el('p', { className: 'legend', hidden: true });
  let places: readonly NotePlace[] = [];

  function mark(): void {
    const stops = gazetteer.walks.flatMap((walk) => walk.stops);
    markers.notes = places.map((place) => {
      const [x, z] = spread.place(place);
      const reach = STOP_REACH * city.cellSize;
      const isNear = ({ at }: (typeof stops)[number]) => Math.abs(at[0] - x) < reach && Math.abs(at[1] - z) < reach;
      const stop = place.kind === 'city' ? stops.find(isNear)?.at : undefined;
      return { ...place, x: stop?.[0] ?? x, z: stop?.[1] ?? z, isStop: stop !== undefined };
    });
    redraw();
  }

  notes?.places().then((arrived) => {
    places = arrived;
    legend.hidden = places.length === 0;
    legend.replaceChildren(...legendOf(places));
    mark();
  });
  const traced = notes?.trails().then((trails) => {
    gazetteer.withTrails(trails);
    mark();
  });
  return { legend, traced };
}
