/** Where a note was left. A stored anchor is never rewritten: it is resolved each time its cell is built. */
export interface Anchor {
  /** The cell. */
  readonly x: number;
  readonly z: number;
  /** A spot that the cell's module named, such as `wall:north:0:1`, `bench` or `ground`. */
  readonly spot: string;
  /** The place on that spot, each from 0 to 1. */
  readonly u: number;
  readonly v: number;
}

export const SPOT_NAME = /^[\p{L}\p{N}_:.-]{1,64}$/u;

/** A note as every player sees it. Nothing in it tells who wrote it. */
export interface Note {
  /** A UUID in lower case, chosen by the author's browser. */
  readonly id: string;
  readonly text: string;
  readonly anchor: Anchor;
  /** In milliseconds since 1970, by the server's clock. */
  readonly createdAt: number;
}

/** A `held` note waits for the operator's review, and a `hidden` one has failed it. Only their authors see them. */
export const NOTE_STATUSES = ['visible', 'held', 'hidden'] as const;
export type NoteStatus = (typeof NOTE_STATUSES)[number];

/** A note as its author sees it. */
export interface OwnNote extends Note {
  readonly status: NoteStatus;
}
