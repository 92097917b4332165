import { SaxesParser } from 'saxes';
import type { Coordinates } from '../../city/geo.ts';
import { quote, Refusal } from '../../city/refusal.ts';
import { decoderFor } from '../text.ts';
import { type Id, idOf, Nodes } from './nodes.ts';
import { checkIsXml } from './sniff.ts';

export type Tags = Partial<Record<string, string>>;

export interface OsmWay {
  /** The file need not define them. */
  nodes: Id[];
  tags?: Tags;
}
export interface OsmRelation {
  members: { way: Id; role: string }[];
  tags?: Tags;
}
export interface OsmData {
  nodes: Nodes;
  ways: Map<Id, OsmWay>;
  relations: Map<Id, OsmRelation>;
  /** The corners of each area that was asked for, where the file says. */
  bounds: Coordinates[];
}

/** Real files nest four deep. */
const MAX_DEPTH = 16;
const SLICE_BYTES = 1024 * 1024;
/** So many characters hold a whole file's closing tag. */
const TAIL = 64;

type Attributes = Tags;

function readPoint(lat: string | undefined, lon: string | undefined, line: number): Coordinates {
  const point = { latitude: Number(lat || Number.NaN), longitude: Number(lon || Number.NaN) };
  if (Math.abs(point.latitude) <= 90 && Math.abs(point.longitude) <= 180) return point;
  throw new Refusal(
    `Line ${line}: latitude ${quote(lat ?? '')} and longitude ${quote(lon ?? '')} are not a place on Earth.`,
  );
}

/** Gathers the elements of a file as its tags open. Overpass may list one again without its tags, which are then kept. */
class Collector {
  readonly data: OsmData = { nodes: new Nodes(), ways: new Map(), relations: new Map(), bounds: [] };
  /** What is being read: a node by its index, a way or a relation. */
  #element: number | OsmWay | OsmRelation | undefined;
  /** The way that gets the next nodes, which is the element or one of its members. */
  #way: OsmWay | undefined;

  openElement(name: string, attributes: Attributes, line: number): void {
    const { nodes, ways, relations, bounds } = this.data;
    this.#endWay();
    this.#element = undefined;
    if (attributes.action === 'delete' || attributes.visible === 'false') return;
    const id = idOf(attributes.id);
    if (name === 'node') {
      const { lat, lon } = attributes;
      if ((lat ?? lon) !== undefined) this.#element = nodes.put(id, readPoint(lat, lon, line));
    } else if (name === 'way') {
      this.#element = this.#way = { nodes: [], tags: ways.get(id)?.tags };
      ways.set(id, this.#way);
    } else if (name === 'relation') {
      this.#element = { members: [], tags: relations.get(id)?.tags };
      relations.set(id, this.#element);
    } else if (name === 'bounds') {
      const { minlat, minlon, maxlat, maxlon } = attributes;
      for (const y of [minlat, maxlat]) for (const x of [minlon, maxlon]) bounds.push(readPoint(y, x, line));
    }
  }

  openPart(name: string, attributes: Attributes, line: number): void {
    const { nodes, ways } = this.data;
    const element = this.#element;
    if (name === 'nd' && this.#way) {
      // Overpass's "out geom" gives each place inline.
      const { ref, lat, lon } = attributes;
      const id = idOf(ref ?? `${lat},${lon}`);
      if (lat && nodes.indexOf(id) === undefined) nodes.put(id, readPoint(lat, lon, line));
      this.#way.nodes.push(id);
    } else if (name === 'tag' && element !== undefined && attributes.k) {
      const tags = (typeof element === 'number' ? nodes.tags[element] : element.tags) ?? {};
      tags[attributes.k] = attributes.v;
      if (typeof element === 'number') nodes.tags[element] = tags;
      else element.tags = tags;
    } else if (name === 'member' && typeof element === 'object' && 'members' in element) {
      this.#endWay();
      if (!attributes.ref || attributes.type !== 'way') return;
      const id = idOf(attributes.ref);
      element.members.push({ way: id, role: attributes.role ?? '' });
      if (ways.has(id)) return;
      this.#way = { nodes: [], tags: undefined };
      ways.set(id, this.#way);
    }
  }

  /** A copy of its list has none of the spare room that a growing one keeps, which for a house is most of it. */
  #endWay(): void {
    if (this.#way) this.#way.nodes = this.#way.nodes.slice();
    this.#way = undefined;
  }
}

/** Reads OpenStreetMap XML. The parser knows XML's five entities alone, so it fetches and expands nothing. */
export function parseOsm(bytes: Uint8Array): OsmData {
  checkIsXml(bytes);
  const collector = new Collector();
  const parser = new SaxesParser();
  let depth = 0;
  let ended = false;
  let lastLine = 1;
  let tail = '';

  parser.on('error', ({ message }) => {
    // The parser looks for the end of an entity or a value as far as the end of the file.
    if (ended && /<\/osm>\s*$/.test(tail))
      throw new Refusal(
        `From line ${lastLine}: the XML is damaged (a quote is left open, or an & is not written &amp;).`,
      );
    if (ended) throw new Refusal(`The file breaks off at line ${parser.line}: the download was cut short.`);
    throw new Refusal(`Line ${parser.line}: the XML is damaged (${quote(message.replace(/^[\d:]+ |\.$/g, ''))}).`);
  });
  parser.on('doctype', (doctype) => {
    if (doctype.includes('<!ENTITY')) throw new Refusal('This file declares XML entities, which no map export does.');
  });
  parser.on('opentag', ({ name, attributes }) => {
    if (++depth > MAX_DEPTH) throw new Refusal(`Line ${parser.line}: elements nest more than ${MAX_DEPTH} deep.`);
    if (depth === 1 && name !== 'osm') throw new Refusal(`This is ${quote(name)} XML, not an OpenStreetMap export.`);
    lastLine = parser.line;
    if (depth === 2) collector.openElement(name, attributes, lastLine);
    else collector.openPart(name, attributes, lastLine);
    if (name !== 'remark') return;
    parser.on('text', (text) => {
      if (/error/i.test(text)) throw new Refusal(`The map server gave up part way: ${quote(text.trim())}.`);
    });
  });
  parser.on('closetag', ({ name }) => {
    depth--;
    if (name === 'remark') parser.off('text');
  });

  const decoder = decoderFor(bytes);
  for (let at = 0; at < bytes.length; at += SLICE_BYTES) {
    const text = decoder.decode(bytes.subarray(at, at + SLICE_BYTES), { stream: true });
    tail = tail.slice(-TAIL) + text.slice(-TAIL);
    parser.write(at === 0 ? text.trimStart() : text);
  }
  ended = true;
  parser.close();
  return collector.data;
}
