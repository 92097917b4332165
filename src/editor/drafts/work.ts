import type { City } from '../../city/city.ts';
import { copyOfGrid } from '../../city/edits.ts';
import type { Published } from '../../notes/api.ts';
import { cityNameFrom } from '../../notes/city-name.ts';

/** A city, and where it came from. */
export interface Work {
  readonly city: City;
  /** The name of its file, or the name under which it is published. */
  readonly title: string;
  readonly publication?: Published;
  /** The query of the address that opens it as it was before any edit. A new city or a file has none. */
  readonly query?: string;
}

export const copyOf = (city: City): City => ({ ...city, grid: copyOfGrid(city.grid) });

/** The `title` of a city that comes from no file and no server. */
export const NEW_CITY = 'New city';

/** What a designer is shown it as. */
export const headingOf = ({ city, title }: Pick<Work, 'city' | 'title'>): string => city.title || title;

/** A file keeps its name, so that serving it again finds its notes. A new city is named after its own title. */
export const fileStemOf = (work: Work): string => cityNameFrom(work.title === NEW_CITY ? headingOf(work) : work.title);
