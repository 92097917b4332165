/** Mixes two integers into 32 well-spread bits. */
export function hash(a: number, b: number): number {
  let h = Math.imul(a ^ (a >>> 16), 0x21f0aaad) + Math.imul(b + 0x3c6ef372, 0x9e3779b1);
  h = Math.imul(h ^ (h >>> 15), 0x735a2d97);
  h = Math.imul(h ^ (h >>> 13), 0x85ebca6b);
  return h ^ (h >>> 16);
}

function hashLabel(label: string): number {
  let h = 0x811c9dc5 | 0;
  for (let i = 0; i < label.length; i++) h = Math.imul(h ^ label.charCodeAt(i), 0x01000193);
  return h;
}

/** A number in [0, 1) that depends on its arguments alone, so that no draw ever shifts another. */
export function draw(seed: number, label: string, index = 0): number {
  return (hash(seed ^ hashLabel(label), index) >>> 2) / 2 ** 30;
}

/** What every cell of one building shares. */
export function variantSeed(variant: number, rotation: number): number {
  return Math.imul(variant, 73856093) ^ Math.imul(rotation + 1, 19349663);
}

/** A 16-bit variant for whatever stands at a place. */
export function variantAt(x: number, z: number, salt = 0): number {
  return hash(hash(x, z), salt) & 0xffff;
}

/** The item that a number in [0, 1) falls on. */
export function pick<T>(items: readonly T[], chance: number): T {
  return items[Math.floor(chance * items.length)];
}
