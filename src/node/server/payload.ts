import { promisify } from 'node:util';
import { brotliCompress, constants, gzip } from 'node:zlib';
import type { Context } from 'hono';
import { hashOf } from '../storage/hash.ts';

export const JSON_TYPE = 'application/json';
const COMPRESSIBLE = /^text\/|json|javascript|xml|wasm/;
const accepting = (encoding: string) => new RegExp(String.raw`\b${encoding}\b(?!\s*;\s*q=0(?![.\d]*[1-9]))`);
/** The better first. Brotli at 5 is as quick as gzip at 9, and at its best it takes a second for each megabyte. */
const ENCODINGS = [
  {
    name: 'br',
    isIn: accepting('br'),
    pack: (bytes: Buffer) => promisify(brotliCompress)(bytes, { params: { [constants.BROTLI_PARAM_QUALITY]: 5 } }),
  },
  { name: 'gzip', isIn: accepting('gzip'), pack: (bytes: Buffer) => promisify(gzip)(bytes, { level: 9 }) },
];
/** Anything smaller fits one packet as it is. */
const WORTH_COMPRESSING_BYTES = 1024;

interface Compressed {
  bytes: Buffer<ArrayBuffer>;
  headers: Record<string, string>;
}

const respond = ({ bytes, headers }: Compressed) => new Response(bytes, { headers });

/** A response that is the same for everyone: hashed once, compressed once, and sent many times. */
export class Payload {
  readonly bytes: Buffer<ArrayBuffer>;
  readonly #etag: string;
  readonly #headers: Record<string, string>;
  readonly #compressible: boolean;
  /** By encoding. */
  readonly #compressed = new Map<string, Compressed | Promise<Compressed>>();

  constructor(
    contents: string | Buffer<ArrayBuffer>,
    type: string,
    headers: Record<string, string> = {},
    etagPrefix = '',
  ) {
    this.bytes = typeof contents === 'string' ? Buffer.from(contents) : contents;
    this.#etag = `"${etagPrefix}${hashOf(this.bytes)}"`;
    this.#compressible = this.bytes.length >= WORTH_COMPRESSING_BYTES && COMPRESSIBLE.test(type);
    this.#headers = {
      'Content-Type': type,
      'X-Content-Type-Options': 'nosniff',
      'Cache-Control': 'no-cache',
      Vary: 'Accept-Encoding',
      ETag: this.#etag,
      ...headers,
    };
  }

  /** Takes the same contents as the build compressed them, if it did. */
  withBrotli(bytes: Buffer<ArrayBuffer> | undefined): this {
    if (bytes) this.#keep('br', bytes);
    return this;
  }

  /** Only those who come while it is being compressed wait. */
  answer({ req }: Context): Response | Promise<Response> {
    const headers = this.#headers;
    if (req.header('If-None-Match')?.includes(this.#etag)) return new Response(null, { status: 304, headers });
    const accepted = this.#compressible && req.header('Accept-Encoding');
    const encoding = accepted && ENCODINGS.find(({ isIn }) => isIn.test(accepted));
    if (!encoding) return new Response(this.bytes, { headers });
    const { name, pack } = encoding;
    const compressed = this.#compressed.get(name) ?? pack(this.bytes).then((bytes) => this.#keep(name, bytes));
    if (!(compressed instanceof Promise)) return respond(compressed);
    this.#compressed.set(name, compressed);
    return compressed.then(respond);
  }

  #keep(encoding: string, bytes: Buffer<ArrayBuffer>): Compressed {
    const compressed = { bytes, headers: { ...this.#headers, 'Content-Encoding': encoding } };
    this.#compressed.set(encoding, compressed);
    return compressed;
  }
}

/** What an entry costs beside its bytes, so that a million empty pages cannot fill the memory either. */
const ENTRY_OVERHEAD_BYTES = 2048;

interface Entry {
  version: string | number;
  payload: Promise<Payload>;
  bytes: number;
}

/** Keeps one version of each key, and drops the oldest entries when it is full. */
export class PayloadCache {
  readonly #entries = new Map<string, Entry>();
  #bytes = 0;

  constructor(private readonly maxBytes: number) {}

  get(key: string, version: string | number, make: () => Promise<Payload>): Promise<Payload> {
    const cached = this.#entries.get(key);
    if (cached?.version === version) return cached.payload;
    this.#drop(key);
    const entry = { version, payload: make(), bytes: 0 };
    this.#entries.set(key, entry);
    const isCurrent = () => this.#entries.get(key) === entry;
    entry.payload.then(
      ({ bytes }) => isCurrent() && this.#weigh(entry, bytes.length + ENTRY_OVERHEAD_BYTES),
      () => isCurrent() && this.#drop(key),
    );
    return entry.payload;
  }

  #weigh(entry: Entry, bytes: number): void {
    entry.bytes = bytes;
    this.#bytes += bytes;
    for (const key of this.#entries.keys()) {
      if (this.#bytes <= this.maxBytes) break;
      this.#drop(key);
    }
  }

  #drop(key: string): void {
    this.#bytes -= this.#entries.get(key)?.bytes ?? 0;
    this.#entries.delete(key);
  }
}
