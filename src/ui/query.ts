/** Names a draft, in this browser, of a city that no other address opens, such as a file's. */
export const DRAFT = 'draft';

export const draftInAddress = (): string | undefined => new URLSearchParams(location.search).get(DRAFT) ?? undefined;
