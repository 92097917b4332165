import fc from 'fast-check';

const junk = fc.oneof(
  fc.string({ unit: 'binary', maxLength: 3 }),
  fc.constantFrom('', '-', '9', 'e9', '"', '[]', '{}', 'null', '\n', '__proto__', '\u001b[2J'),
);

/** A text with a few short stretches replaced. */
export function damaged(text) {
  return fc
    .array(fc.tuple(fc.nat(text.length), fc.nat(4), junk), { minLength: 1, maxLength: 3 })
    .map((cuts) => cuts.reduce((so, [at, length, put]) => so.slice(0, at) + put + so.slice(at + length), text));
}
