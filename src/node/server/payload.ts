import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import type { Context } from 'hono';
import { hashOf } from '../storage/hash.ts';

export const JSON_TYPE = 'application/json';
const COMPRESSIBLE = /^text\/|json|javascript|xml|wasm/;
const ACCEPTS_GZIP = /\bgzip\b(?!\s*;\s*q=0(?![.\d]*[1-9]))/;
/** Anything smaller fits one packet as it is. */
const WORTH_COMPRESSING_BYTES = 1024;

/** A response that is the same for everyone: hashed once, compressed once, and sent many times. */
export class Payload {
  readonly bytes: Buffer<ArrayBuffer>;
  readonly #etag: string;
  readonly #headers: Record<string, string>;
  readonly #compressedHeaders: Record<string, string>;
  readonly #compressible: boolean;
  #compressed?: Promise<Buffer<ArrayBuffer>>;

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
    this.#compressedHeaders = { ...this.#headers, 'Content-Encoding': 'gzip' };
  }

  async answer({ req }: Context): Promise<Response> {
    const headers = this.#headers;
    if (req.header('If-None-Match')?.includes(this.#etag)) return new Response(null, { status: 304, headers });
    if (!this.#compressible || !ACCEPTS_GZIP.test(req.header('Accept-Encoding') ?? '')) {
      return new Response(this.bytes, { headers });
    }
    this.#compressed ??= promisify(gzip)(this.bytes, { level: 9 });
    return new Response(await this.#compressed, { headers: this.#compressedHeaders });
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
