import { list, whole } from '../../formats/json.ts';
import type { Selection } from '../../notes/api.ts';
import { NOTE_STATUSES } from '../../notes/note.ts';
import { cityName, fields, flag, matching, oneOf, optional, uuid } from '../storage/fields.ts';

const MAX_IDS = 1000;

export const selection = fields<Selection>({
  ids: optional(list(uuid, MAX_IDS)),
  city: optional(cityName),
  status: optional(oneOf(NOTE_STATUSES)),
  reported: optional(flag),
  text: optional(matching(/^[^\0\p{Cs}]{1,1000}$/u, '1 to 1000 characters of plain text')),
  since: optional(whole(0)),
  upTo: optional(whole(0)),
  sameVisitorAs: optional(uuid),
  sameNetworkAs: optional(uuid),
});
