import { type Context, Hono } from 'hono';
import type { Changes, ChunkPage, NoteDraft } from '../../notes/api.ts';
import { type NoteChunk, noteChunkName } from '../../notes/chunks.ts';
import { chunkRevisionReader } from '../storage/chunk-revisions.ts';
import { revisionsAround } from '../storage/chunks.ts';
import { noSuchCity } from '../storage/cities.ts';
import { anchor, fields, matching, noteText, uuid } from '../storage/fields.ts';
import { reportNote } from '../storage/moderation.ts';
import { noteMapVersion, readNoteMap } from '../storage/note-map.ts';
import { deleteNote, leaveNote, readChunk, readNote, readOwnNotes } from '../storage/notes.ts';
import { readSwitches } from '../storage/settings.ts';
import { callerOf, isOperator, networkHashOf, requireVisitor, visitorOf } from './callers.ts';
import { JSON_TYPE, Payload, PayloadCache } from './payload.ts';
import { cityOf, jsonBody, numberIn, pagingOf } from './requests.ts';
import { done, json } from './responses.ts';
import type { Service } from './service.ts';
import { publicCity } from './visibility.ts';
import { writeQueue } from './write-queue.ts';

const CACHE_BYTES = 64 << 20;
const MAX_RADIUS = 4;

const draft = fields<NoteDraft>({ text: noteText, anchor });
const chunkName = matching(/^-?\d{1,6},-?\d{1,6}$/, 'two whole numbers, like 0,-1');
const idOf = (c: Context) => uuid(c.req.param('id'), "A note's id");

function chunkIn(c: Context, parameter: string): NoteChunk {
  const name = chunkName(c.req.query(parameter), parameter);
  return { x: Number.parseInt(name, 10), z: Number.parseInt(name.slice(name.indexOf(',') + 1), 10) };
}

export function noteRoutes(service: Service): Hono {
  const { database } = service;
  const { read } = database;
  const chunkRevision = chunkRevisionReader(database);
  const cache = new PayloadCache(CACHE_BYTES);
  const inTurn = writeQueue();
  const cityIn = (c: Context) => publicCity(cityOf(c, service), service);

  /** The long way, for a city that has been renamed or may be out of sight. */
  async function chunkIfPublic(asked: string, { x, z }: NoteChunk) {
    const { name: city } = await publicCity(asked, service);
    const found = await chunkRevision({ city, x, z });
    if (!found) throw noSuchCity(asked);
    return { city, revision: found.revision };
  }

  return new Hono()
    .get('/notes', async (c) => {
      const [asked, chunk, paging] = [cityOf(c, service), chunkIn(c, 'chunk'), pagingOf(c)];
      // The revision is read first: a write in between makes the page fresher than it claims, never staler.
      const found = await chunkRevision({ city: asked, x: chunk.x, z: chunk.z });
      const { city, revision } =
        found && (found.published || asked === service.mainCity)
          ? { city: asked, revision: found.revision }
          : await chunkIfPublic(asked, chunk);
      const key = `${city} ${noteChunkName(chunk)} ${paging.oldestFirst} ${paging.cursor}`;
      const payload = await cache.get(key, revision, async () => {
        const page: ChunkPage = { ...(await readChunk(read, city, chunk, paging)), revision };
        return new Payload(JSON.stringify(page), JSON_TYPE);
      });
      return payload.answer(c);
    })
    .get('/changes', async (c) => {
      const around = chunkIn(c, 'around');
      const radius = numberIn(c.req.query('radius'), 'radius', MAX_RADIUS) ?? 1;
      const { name, revision } = await cityIn(c);
      const { readOnly } = await readSwitches(read);
      const chunks = await revisionsAround(read, name, around, radius);
      return json({ name, revision, readOnly, chunks } satisfies Changes);
    })
    .get('/note-map', async (c) => {
      const city = await cityIn(c);
      const make = async () => new Payload(JSON.stringify(await readNoteMap(read, city)), JSON_TYPE);
      return (await cache.get(city.name, await noteMapVersion(read, city), make)).answer(c);
    })
    .get('/my-notes', async (c) => {
      const { name } = await cityIn(c);
      return json(await readOwnNotes(read, name, requireVisitor(c), pagingOf(c)));
    })
    .get('/notes/:id', async (c) => json(await readNote(read, (await cityIn(c)).name, idOf(c), visitorOf(c))))
    .put('/notes/:id', async (c) => {
      const [caller, id] = [callerOf(c, service), idOf(c)];
      const body = await jsonBody(c, draft);
      const screened = { ...body, id, city: (await cityIn(c)).name, heldFor: service.screen(body.text) };
      const { note, created } = await inTurn(caller.network, () => leaveNote(database, screened, caller));
      return json(note, created ? 201 : 200);
    })
    .delete('/notes/:id', async (c) => {
      // An author can take a note back from a city that is out of sight, too.
      const by = isOperator(c, service) ? null : requireVisitor(c);
      await inTurn(networkHashOf(c, service), () => deleteNote(database, cityOf(c, service), idOf(c), by));
      return done();
    })
    .post('/notes/:id/reports', async (c) => {
      const caller = callerOf(c, service);
      const { name } = await cityIn(c);
      await inTurn(caller.network, () => reportNote(database, name, idOf(c), caller));
      return done();
    });
}
