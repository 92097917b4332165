import { createReadStream } from 'node:fs';
import { messageOf, Refusal } from '../../city/refusal.ts';
import { readCityFile } from '../../formats/city-file.ts';
import { MAX_CITY_BYTES } from '../../formats/city-json.ts';
import { list, object, type Reader, whole } from '../../formats/json.ts';
import { parseJson } from '../../formats/parse-json.ts';
import { decoderFor } from '../../formats/text.ts';
import { HOLD_REASONS } from '../../notes/api.ts';
import { NOTE_STATUSES } from '../../notes/note.ts';
import { BACKUP_FORMAT, BACKUP_VERSION } from './export.ts';
import { anchor, anyText, cityName, fields, flag, matching, noteText, oneOf, switches, uuid } from './fields.ts';
import { outlineOf } from './outline.ts';

/** The largest city file, with every character escaped. */
const LONGEST_LINE = 2 * MAX_CITY_BYTES + 1024;
const MOST_NAMES = 10_000;
const NOT_A_BACKUP = 'This is not a backup made by "citykit notes export".';

/** Few enough to keep a statement's parameters within both databases' limits. */
const RECORDS_A_BATCH = 1000;
/** The last moment that a `Date` can show. */
const LATEST_TIME = 8.64e15;

const time = whole(0, LATEST_TIME);
const hash = matching(/^[\w-]{1,64}$/, 'a hash');
const revision = whole(1, 2 ** 30);
const orNull =
  <T>(read: Reader<T>): Reader<T | null> =>
  (value, path) =>
    value === null ? null : read(value, path);
const cityFile = (value: unknown, path: string) => {
  const file = anyText(value, path);
  return { file, outline: outlineOf(readCityFile(file)) };
};

const RECORDS = {
  [BACKUP_FORMAT]: fields({ switches }),
  'removed-note': fields({ id: uuid }),
  'dropped-revision': fields({ city: cityName, hash, publishedAt: time, removedAt: orNull(time) }),
  // Version 1 has no such line: see `ArrivingCity`.
  city: fields({
    city: cityName,
    formerNames: list(cityName, MOST_NAMES),
    revision,
    published: flag,
    chosenAt: time,
    walkOnly: flag,
    sourceHash: orNull(hash),
  }),
  revision: fields({
    city: cityName,
    revision,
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
    judgedAt: (value, path) => time(value ?? 0, path),
    visitor: hash,
  }),
  report: fields({ note: uuid, visitor: hash, createdAt: time }),
  end: fields({}),
};

type Kind = keyof typeof RECORDS;
export type Of<K extends Kind> = { kind: K } & ReturnType<(typeof RECORDS)[K]>;
type BackupRecord = { [K in Kind]: Of<K> }[Kind];
/** Neighbouring lines of one kind. */
export type Batch = { [K in Kind]: { kind: K; records: Of<K>[] } }[Kind];
const kindOf: Reader<Kind> = oneOf(Object.keys(RECORDS) as Kind[]);

async function* linesOf(path: string): AsyncGenerator<string> {
  let decoder: ReturnType<typeof decoderFor> | undefined;
  let unfinished = '';
  for await (const bytes of createReadStream(path)) {
    decoder ??= decoderFor(bytes, { fatal: true });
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
async function* recordsOf(path: string): AsyncGenerator<BackupRecord> {
  let last: BackupRecord | undefined;
  let lineNumber = 0;
  for await (const line of linesOf(path)) {
    lineNumber++;
    if (line.trim() === '') continue;
    try {
      last = readRecord(line, !last);
    } catch (error) {
      throw new Refusal(`Line ${lineNumber}: ${messageOf(error).replace('at line 1, ', 'at ')}`);
    }
    yield last;
  }
  if (last?.kind !== 'end')
    throw new Refusal(last ? 'The backup is cut short: its last line is missing.' : NOT_A_BACKUP);
}

/** A revision is a batch by itself, as its file may be large. */
export async function* readBackup(path: string): AsyncGenerator<Batch> {
  const waiting: BackupRecord[] = [];
  const batch = () => ({ kind: waiting[0].kind, records: waiting.splice(0) }) as Batch;
  for await (const record of recordsOf(path)) {
    const isFull = waiting.length >= (record.kind === 'revision' ? 1 : RECORDS_A_BATCH);
    if (waiting.length > 0 && (isFull || waiting[0].kind !== record.kind)) yield batch();
    waiting.push(record);
  }
  yield batch();
}
