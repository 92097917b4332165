// `citykit/babylon`: a living city in a scene that someone else owns. docs/library.md is its manual.
export { type AttachedCity, type AttachOptions, attachCity } from './attach.ts';
export type { FoundPlace, Hit, PlacedNote } from './queries.ts';
export type { Steering } from './walker.ts';
