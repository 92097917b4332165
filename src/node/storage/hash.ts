import { createHash } from 'node:crypto';

/** 132 bits, in base 64. */
export const HASH_LENGTH = 22;

export function hashOf(contents: string | Uint8Array): string {
  return createHash('sha256').update(contents).digest('base64url').slice(0, HASH_LENGTH);
}
