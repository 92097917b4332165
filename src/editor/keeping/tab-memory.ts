/** The operator's token, which the page takes from the designer's link. */
export const TOKEN = 'citykit.token';

/** The id of the draft that this tab is working on at an address. */
export const ownDraft = (address: string): string => `citykit.draft ${address}`;

/** What a tab keeps across a reload. With storage blocked, it keeps nothing. */
export function recall(key: string): string | undefined {
  try {
    return sessionStorage.getItem(key) ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember(key: string, value: string | undefined): void {
  try {
    if (value === undefined) sessionStorage.removeItem(key);
    else sessionStorage.setItem(key, value);
  } catch {
    // Nothing kept here is needed to go on.
  }
}

/** What the page's address opens, without the hour, the weather or the place. */
export function addressOf(publishedName: string | undefined): string {
  const search = new URLSearchParams(location.search);
  const opens = publishedName ?? ['seed', 'size', 'poster'].map((name) => search.get(name) ?? '').join('/');
  return `${location.pathname} ${opens}`;
}
