/** Input that cannot be accepted. Its message is one sentence meant for the user, never a fault of ours. */
export class Refusal extends Error {
  override name = 'Refusal';
}

const LONGEST_QUOTE = 60;

/** Quotes users' text for a message: short, on one line, and with nothing that a terminal would obey. */
export function quote(text: string): string {
  const short = text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
  return `"${short.replace(/[\p{C}\p{Zl}\p{Zp}]/gu, (hidden) => `\\u{${hidden.codePointAt(0)?.toString(16)}}`)}"`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
