import { MAX_COORDINATE, MAX_SIDE } from '../city/grid.ts';
import { quote, Refusal } from '../city/refusal.ts';
import { SIDE_NAMES } from '../city/sides.ts';
import {
  type Anchor,
  type Area,
  type CityNote,
  type CityWords,
  NAME_KINDS,
  type Name,
  SPOT_NAME,
  sizeOf,
  WORD_LIMITS,
} from '../city/words.ts';
import { list, object, type Reader, reader, record } from './json.ts';

/** Control characters, halves of a surrogate pair, and the two that reverse text. */
const HIDDEN = /[\p{Cc}\p{Cs}\u202D\u202E]/u;

/** Text that people read. Only prose may have more than one line. */
function words(longest: number, isProse = false): Reader<string> {
  const anyText = reader<string>('text', (value) => typeof value === 'string');
  return (value, path) => {
    const text = anyText(value, path).replace(/\r\n?/g, '\n');
    if (text.length > longest && (text.length > 2 * longest || [...text].length > longest))
      throw new Refusal(`${path} is too long: it holds at most ${longest} characters.`);
    const [hidden] = HIDDEN.exec(isProse ? text.replace(/[\n\t]/g, '') : text) ?? [];
    if (hidden) throw new Refusal(`${path} cannot hold the control character ${quote(hidden)}.`);
    return text;
  };
}

function filled(read: Reader<string>): Reader<string> {
  return (value, path) => {
    const text = read(value, path);
    if (text.trim() === '') throw new Refusal(`${path} is empty.`);
    return text;
  };
}

const oneOf = <T extends string>(options: readonly T[]) =>
  reader<T>(`one of ${options.join(', ')}`, (value) => options.includes(value as T));
const isCoordinate = (value: unknown) => Number.isInteger(value) && Math.abs(value as number) <= MAX_COORDINATE;
const isSize = (value: unknown) => Number.isInteger(value) && (value as number) >= 1 && (value as number) <= MAX_SIDE;
const coordinate = reader<number>(`a whole number of cells within ${MAX_COORDINATE} of 0`, isCoordinate);
const share = reader<number>('a number from 0 to 1', (value) => typeof value === 'number' && value >= 0 && value <= 1);
const spot = reader<string>(
  'a spot, such as "ground" or "wall:north:0:0"',
  (value) => typeof value === 'string' && SPOT_NAME.test(value),
);
const yesOrNo = reader<boolean>('true or false', (value) => typeof value === 'boolean');
const line = filled(words(WORD_LIMITS.name));

const anyArea = reader<number[]>(
  '[x, z] or [x, z, width, height], in whole cells',
  (value) =>
    Array.isArray(value) &&
    [2, 4].includes(value.length) &&
    value.every((each, i) => (i < 2 ? isCoordinate : isSize)(each)),
);
const area: Reader<Area> = (value, path) => {
  const [x, z, width = 1, height = 1] = anyArea(value, path);
  return [x, z, width, height];
};

/** The field, ready to spread, if the file has it. */
function optional<Field extends string, T>(
  fields: Record<string, unknown>,
  field: Field,
  read: Reader<T>,
  path: string,
) {
  const value = fields[field];
  return (value == null || value === '' ? {} : { [field]: read(value, `${path}.${field}`) }) as { [Key in Field]?: T };
}

const name: Reader<Name> = (value, path) => {
  const fields = object(value, path);
  const cells = list(area, WORD_LIMITS.areas)(fields.cells, `${path}.cells`);
  if (cells.length === 0) throw new Refusal(`${path}.cells is empty, so the name is nowhere.`);
  const mayBeEmpty = fields.kind === 'address' || fields.kind === 'shop';
  return {
    name: (mayBeEmpty ? words(WORD_LIMITS.name) : line)(fields.name, `${path}.name`),
    kind: oneOf(NAME_KINDS)(fields.kind, `${path}.kind`),
    cells,
    ...optional(fields, 'side', oneOf(SIDE_NAMES), path),
    ...optional(fields, 'wares', line, path),
    ...optional(fields, 'street', line, path),
    ...optional(fields, 'madeUp', yesOrNo, path),
  };
};

const anchor: Reader<Anchor> = (value, path) => {
  const fields = object(value, path);
  return {
    x: coordinate(fields.x, `${path}.x`),
    z: coordinate(fields.z, `${path}.z`),
    spot: spot(fields.spot ?? 'ground', `${path}.spot`),
    u: share(fields.u ?? 0.5, `${path}.u`),
    v: share(fields.v ?? 0.5, `${path}.v`),
  };
};

const note: Reader<CityNote> = (value, path) => {
  const fields = object(value, path);
  return {
    text: filled(words(WORD_LIMITS.noteText, true))(fields.text, `${path}.text`),
    anchor: anchor(fields.anchor, `${path}.anchor`),
    ...optional(fields, 'title', words(WORD_LIMITS.title), path),
    ...optional(fields, 'trail', words(WORD_LIMITS.title), path),
  };
};

function checkCover(names: readonly Name[]): void {
  const areas = names.flatMap(({ cells }) => cells);
  if (areas.length > WORD_LIMITS.areas)
    throw new Refusal(`names have ${areas.length} areas in all, and the most is ${WORD_LIMITS.areas}.`);
  const most = WORD_LIMITS.coverings * MAX_SIDE * MAX_SIDE;
  if (sizeOf(areas) > most) throw new Refusal(`names cover more than ${most} cells in all.`);
}

export const wordLists = record(list(line, WORD_LIMITS.wordsInList));

/** Reads what a city file says. Any of it may be left out. */
export function readWords(file: Record<string, unknown>): CityWords {
  const names = list(name, WORD_LIMITS.names)(file.names ?? [], 'names');
  checkCover(names);
  return {
    title: words(WORD_LIMITS.title)(file.title ?? '', 'title'),
    about: words(WORD_LIMITS.about, true)(file.about ?? '', 'about'),
    names,
    notes: list(note, WORD_LIMITS.notes)(file.notes ?? [], 'notes'),
    closed: list(area, WORD_LIMITS.closed)(file.closed ?? [], 'closed'),
    wordLists: wordLists(file.wordLists ?? {}, 'wordLists'),
  };
}

/** With every field in one order, so that equal cities give equal files. */
export function writeWords({ title, about, names, notes, closed, wordLists }: CityWords) {
  return {
    title,
    about,
    names: names.map(({ name, kind, cells, side, wares, street, madeUp }) => ({
      name,
      kind,
      cells,
      side,
      wares,
      street,
      madeUp,
    })),
    notes: notes.map(({ title, text, trail, anchor: { x, z, spot, u, v } }) => ({
      title,
      text,
      trail,
      anchor: { x, z, spot, u, v },
    })),
    closed,
    wordLists: Object.fromEntries(Object.entries(wordLists).sort(([a], [b]) => (a < b ? -1 : 1))),
  };
}
