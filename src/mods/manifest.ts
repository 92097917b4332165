/** The folder beside the game's page that holds compiled mods, and the list of them in it. */
export const MODS_FOLDER = 'mods';
export const MANIFEST_FILE = `${MODS_FOLDER}/index.json`;
/** Sends the manifest on connecting, and again whenever a mod is saved. */
export const MANIFEST_EVENTS = `${MODS_FOLDER}/events`;

export interface ListedMod {
  file: string;
  replaces?: string;
  /** From the page. Its name is a hash of its code. */
  url?: string;
  /** Why it did not compile. */
  error?: string;
}

export type Manifest = ListedMod[];

/** A page without this tag asks for no mods. A `live` page also listens for saved ones. */
export function announce(html: string, kind: 'live' | 'static'): string {
  return html.replace('</head>', `  <meta name="citykit-mods" content="${kind}" />\n  </head>`);
}
