import type { Tool } from '../editor.ts';
import { brush, fill, line, rectangle, street } from './painting.ts';
import { eyedropper, hand, reroll, startingPlace } from './pointing.ts';
import { resize } from './resizing.ts';
import { select } from './selecting.ts';

/** As the tool bar groups them. */
export const TOOL_GROUPS: readonly (readonly Tool[])[] = [
  [brush, street, line, rectangle, fill],
  [select, eyedropper, reroll],
  [startingPlace, resize, hand],
];
