import { createReadStream } from 'node:fs';
import { messageOf, Refusal } from '../../city/refusal.ts';
import { MAX_CITY_BYTES, readCityFile } from '../../formats/city-file.ts';
import { object, parseJson, type Reader } from '../../formats/json.ts';
import { HOLD_REASONS } from '../../notes/api.ts';
import { NOTE_STATUSES } from '../../notes/note.ts';
import { BACKUP_FORMAT, BACKUP_VERSION } from './export.ts';
import { anchor, anyText, cityName, fields, flag, matching, noteText, oneOf, switches, uuid, whole } from './fields.ts';

/** The largest city file, with every character escaped. */
const LONGEST_LINE = 2 * MAX_CITY_BYTES + 1024;
const NOT_A_BACKUP = 'This is not a backup made by "citykit notes export".';

/** The last moment that a `Date` can show. */
const LATEST_TIME = 8.64e15;

const time = whole(0, LATEST_TIME);
const visitor = matching(/^[\w-]{1,64}$/, "a visitor's hash");
const cityFile = (value: unknown, path: string) => {
  const file = anyText(value, path);
  const { x, z, width, height } = readCityFile(file).grid;
  return { file, bounds: { x, z, width, height } };
};

const RECORDS = {
  [BACKUP_FORMAT]: fields({ switches }),
  revision: fields({
    city: cityName,
    revision: whole(1),
    source: oneOf(['file', 'designer'] as const),
    publishedAt: time,
    file: cityFile,
  }),
  note: fields({
    city: cityName,
    id: uuid,
    text: anyText,
    anchor,
    createdAt: time,
    status: oneOf([...NOTE_STATUSES, 'deleted'] as const),
    heldFor: oneOf([...HOLD_REASONS, null]),
    reports: whole(0, 2 ** 30),
    approved: flag,
    visitor,
  }),
  report: fields({ note: uuid, visitor, createdAt: time }),
  end: fields({}),
};

type Kind = keyof typeof RECORDS;
export type BackupRecord = { [K in Kind]: { kind: K } & ReturnType<(typeof RECORDS)[K]> }[Kind];
const kindOf: Reader<Kind> = oneOf(Object.keys(RECORDS) as Kind[]);

async function* linesOf(path: string): AsyncGenerator<string> {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  let unfinished = '';
  for await (const bytes of createReadStream(path)) {
    const [rest, ...lines] = decoder.decode(bytes, { stream: true }).split('\n');
    unfinished += rest;
    if (unfinished.length > LONGEST_LINE) throw new Refusal(NOT_A_BACKUP);
    for (const line of lines) {
      yield unfinished;
      unfinished = line;
    }
  }
  yield unfinished;
}

function readRecord(line: string, isFirst: boolean): BackupRecord {
  if (isFirst && !line.includes(BACKUP_FORMAT)) throw new Refusal(NOT_A_BACKUP);
  const given = object(parseJson(line, 'a line of a backup'), 'The line');
  const kind = kindOf(given.kind, 'kind');
  if (isFirst && kind !== BACKUP_FORMAT) throw new Refusal(NOT_A_BACKUP);
  if (kind === BACKUP_FORMAT && whole(1)(given.version, 'version') > BACKUP_VERSION) {
    throw new Refusal('This backup is from a newer CityKit.');
  }
  // A note that was taken back has no text.
  if (kind === 'note' && !(given.status === 'deleted' && given.text === '')) noteText(given.text, 'text');
  return { kind, ...(RECORDS[kind](given, 'The line') as object) } as BackupRecord;
}

/** Checks each record as it comes, and refuses a file that stops before its last. */
export async function* readBackup(path: string): AsyncGenerator<BackupRecord> {
  let last: BackupRecord | undefined;
  let lineNumber = 0;
  for await (const line of linesOf(path)) {
    lineNumber++;
    if (line.trim() === '') continue;
    try {
      last = readRecord(line, !last);
    } catch (error) {
      throw new Refusal(`Line ${lineNumber}: ${messageOf(error)}`);
    }
    yield last;
  }
  if (last?.kind !== 'end')
    throw new Refusal(last ? 'The backup is cut short: its last line is missing.' : NOT_A_BACKUP);
}
