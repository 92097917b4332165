import { createHash } from 'node:crypto';
import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { NotFoundHandler } from 'hono';
import { getMimeType } from 'hono/utils/mime';
import { Payload, PayloadCache } from './payload.ts';
import { nothingHere } from './responses.ts';

const CACHE_BYTES = 64 << 20;
/** What Vite names its files. No segment starts with a dot, so no path leaves the folder. */
const PLAIN_PATH = /^(\/[\w-][\w.-]*)+$/;
/** Vite puts a hash of the contents in each name under assets/. */
const FOR_EVER = 'public, max-age=31536000, immutable';

/** Inline styles are for the Babylon Inspector. The only inline scripts that run are those built into the page. */
function securityPolicy(html: string): string {
  const inlineScripts = [...html.matchAll(/<script[^>]*>(.*?)<\/script>/gs)]
    .filter(([, source]) => source)
    .map(([, source]) => `'sha256-${createHash('sha256').update(source).digest('base64')}'`);
  return [
    "default-src 'self'",
    ["script-src 'self'", ...inlineScripts].join(' '),
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' blob: data:",
    "font-src 'self' data:",
    "connect-src 'self' blob: data:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'self'",
  ].join('; ');
}

/** Adds to a page what this server has to tell it. */
type Amend = (html: string) => string;

async function load(folder: string, path: string, amend: Amend): Promise<Payload> {
  const contents = await readFile(join(folder, path));
  const html = path.endsWith('.html') ? amend(contents.toString()) : undefined;
  return new Payload(html ?? contents, getMimeType(path) ?? 'application/octet-stream', {
    'Cache-Control': path.startsWith('/assets/') ? FOR_EVER : 'no-cache',
    'Content-Security-Policy': securityPolicy(html ?? ''),
    'Referrer-Policy': 'no-referrer',
  });
}

/** Serves the built pages, at any address that the API does not take. Each file is read and compressed once, and again only when it changes. */
export function pages(folder: string, amend: Amend): NotFoundHandler {
  const cache = new PayloadCache(CACHE_BYTES);
  return async (c) => {
    const path = c.req.path === '/' ? '/index.html' : c.req.path;
    const file = PLAIN_PATH.test(path) ? await stat(join(folder, path)).catch(() => undefined) : undefined;
    if (!file?.isFile() || !['GET', 'HEAD'].includes(c.req.method)) return nothingHere();
    return (await cache.get(path, `${file.mtimeMs} ${file.size}`, () => load(folder, path, amend))).answer(c);
  };
}
