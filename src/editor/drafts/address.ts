import { GROWN_BY } from '../../city/grown-by.ts';
import { DRAFT, draftInAddress } from '../../ui/query.ts';

/** The parts of an address that say which city it opens. */
const OPENS = ['city', ...GROWN_BY];

/** Where a tab remembers the id of the draft that it is working on at an address. */
export const ownDraft = (address: string): string => `citykit.draft ${address}`;

/** The page's query, without the hour or the weather. */
export function pageQuery(): string {
  return `${new URLSearchParams([...new URLSearchParams(location.search)].filter(([name]) => OPENS.includes(name)))}`;
}

export const queryOfDraft = (id: string): string => `${DRAFT}=${id}`;

/** What a query opens, as the key under which drafts are resumed. */
export function addressOf(publishedName: string | undefined, query = pageQuery()): string {
  const search = new URLSearchParams(query);
  const settings = GROWN_BY.filter((name) => name !== 'flat' || search.has(name)).map((name) => search.get(name) ?? '');
  return `${location.pathname} ${publishedName ?? settings.join('/')}`;
}

/** Makes the page's address name another city. The hour, the weather and the place stay. */
export function putInAddress(query: string): void {
  const url = new URL(location.href);
  const draft = draftInAddress();
  if (query === (draft === undefined ? pageQuery() : queryOfDraft(draft))) return;
  const others = [...url.searchParams].filter(([name]) => name !== DRAFT && !OPENS.includes(name));
  url.search = `${new URLSearchParams([...new URLSearchParams(query), ...others])}`;
  history.replaceState(history.state, '', url);
}
