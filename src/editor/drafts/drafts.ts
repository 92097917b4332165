import { createStore, del, get, promisifyRequest, values } from 'idb-keyval';
import type { City } from '../../city/city.ts';
import { createGrid, type Grid, moduleIndexOf } from '../../city/grid.ts';
import { createLand, LAYERS, type Land } from '../../city/land.ts';
import { Refusal } from '../../city/refusal.ts';
import { CITY_VERSION } from '../../formats/city-json.ts';
import { checkedLand } from '../../formats/land-file.ts';
import { readProperties, writeProperties } from '../../formats/properties.ts';
import { withOldFloors } from '../../formats/version-1.ts';
import { randomId } from '../../ui/random-id.ts';
import type { Work } from './work.ts';

/** Where a draft is kept, and which save of it this tab knows. */
export interface DraftKey {
  readonly id: string;
  readonly version: string;
  /** What the designer calls it, if not by its city's title. */
  readonly name?: string;
}

/** The cells are kept as they are: compressing the largest city after every stroke would stall the page. */
export interface Draft extends DraftKey, Omit<Work, 'city'> {
  readonly savedAt: number;
  /** The version of the city file whose properties these are. Drafts of version 1 do not say. */
  readonly fileVersion?: number;
  readonly properties: Record<string, unknown>;
  readonly grid: Grid;
}

export function nameOf({ name, title, properties }: Draft): string {
  // A damaged draft is listed too.
  return name ?? ((typeof properties?.title === 'string' && properties.title) || title);
}

/** By id, and for each address the id of the draft that it resumes. */
const store = createStore('citykit-drafts', 'drafts');
const resumeKey = (address: string) => `resume ${address}`;

const isDraft = (value: Partial<Draft> | undefined): value is Draft =>
  typeof value?.id === 'string' && typeof value.title === 'string' && typeof value.grid?.width === 'number';

/** Reads a draft and acts on it in one transaction. */
function transact<T>(id: string, act: (drafts: IDBObjectStore, stored: Draft | undefined) => T): Promise<T> {
  return store('readwrite', async (drafts) => {
    const result = act(drafts, await promisifyRequest(drafts.get(id)));
    await promisifyRequest(drafts.transaction);
    return result;
  });
}

/** Returns where the draft now is. It is a copy under a new id if another tab has changed the draft, or `shared` it. */
export function saveDraft(
  key: DraftKey,
  { city, ...work }: Work,
  addresses: string[],
  shared: boolean,
): Promise<DraftKey> {
  return transact(key.id, (drafts, stored) => {
    const version = randomId();
    const saved =
      stored && (shared || stored.version !== key.version)
        ? { id: randomId(), version, name: `${nameOf(stored).replace(/ \(copy\)$/, '')} (copy)` }
        : { id: key.id, version, name: (stored ?? key).name };
    const contents = {
      ...work,
      savedAt: Date.now(),
      fileVersion: CITY_VERSION,
      properties: writeProperties(city),
      grid: city.grid,
    };
    drafts.put({ ...contents, ...saved } satisfies Draft, saved.id);
    for (const address of addresses) drafts.put(saved.id, resumeKey(address));
    return saved;
  });
}

/** Leaves it alone if another tab has changed it. Returns whether it is gone. */
export function deleteDraft({ id, version }: DraftKey): Promise<boolean> {
  return transact(id, (drafts, stored) => {
    if (stored && stored.version !== version) return false;
    drafts.delete(id);
    return true;
  });
}

export function renameDraft(id: string, name: string): Promise<void> {
  return transact(id, (drafts, stored) => {
    if (!stored) throw new Refusal('That draft has been deleted.');
    drafts.put({ ...stored, name }, id);
  });
}

export const findDraft = (id: string): Promise<Draft | undefined> => get(id, store);

/** Newest first. */
export async function listDrafts(): Promise<Draft[]> {
  return (await values(store)).filter(isDraft).sort((a, b) => b.savedAt - a.savedAt);
}

/** The draft with this id, which is the tab's own; else the one last saved at this address. */
export async function draftToResume(address: string, ownId: string | undefined): Promise<Draft | undefined> {
  const own = ownId && (await findDraft(ownId));
  const id = await get(resumeKey(address), store);
  return own || (typeof id === 'string' ? findDraft(id) : undefined);
}

export const stopResuming = (address: string): Promise<void> => del(resumeKey(address), store);

function landOf(stored: Partial<Land>, grid: Grid): Land | undefined {
  const land = createLand(grid);
  for (const name of LAYERS) {
    const values = stored[name]?.values;
    if (!(values instanceof Int32Array) || values.length !== land[name].values.length)
      throw new Refusal('Its land is damaged.');
    land[name].values.set(values);
  }
  return checkedLand(land, grid);
}

/** Checked like a file, since storage can be damaged. */
export function cityOf(draft: Draft): City {
  const damaged = new Refusal('Its cells are damaged.');
  if (!isDraft(draft)) throw damaged;
  const properties = readProperties(draft.properties);
  const grid = createGrid(draft.grid);
  const { cells } = draft.grid;
  if (!(cells instanceof Uint32Array) || cells.length !== grid.cells.length) throw damaged;
  if (cells.some((cell) => moduleIndexOf(cell) >= properties.palette.length)) throw damaged;
  grid.cells.set(cells);
  if (draft.grid.land) grid.land = landOf(draft.grid.land, grid);
  return { ...(draft.fileVersion ? properties : withOldFloors(properties)), grid };
}
