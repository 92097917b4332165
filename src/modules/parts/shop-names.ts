import {
  type BuildContext,
  fillBlanks,
  listOf,
  type NameHere,
  pick,
  type Side,
  WARES,
  type Wares,
  type WordLists,
} from '../../kit/index.ts';

const listFor = (wares: Wares) => `shop:${wares}`;
const entries = (text: string) => text.replaceAll('*', '{owner}').split(', ');

/** The lists from which shops are named, unless the city has its own. */
const USUAL_LISTS: WordLists = {
  'shop:tables': entries('Café *, Bistro *, * Tea Room, *’s Diner, * Noodles, Chez *, *’s Kitchen, * Coffee'),
  'shop:books': entries('* Books, * Maps, * Paper & Ink, * Bindery, * Press, * Stationery'),
  'shop:bottles': entries('* Wines, *’s Deli, * Pharmacy, * Cellars, *’s Tavern, * Spices'),
  'shop:loaves': entries('* Bakery, * Bread, *’s Pies, * Pastries, * Bagels'),
  'shop:fruit': entries('* Fruit, * Grocer, * Sweets, *’s Toys, * Greens'),
  'shop:fish': entries('* Fish, * Oysters, * Smokehouse'),
  'shop:discs': entries('* Records, * Radio, * Clocks, * Music, * Pottery'),
  'shop:clothes': entries('* Tailors, * Coats, Maison *, * Knitwear, * Laundry'),
  neon: entries('HOTEL *, BAR *, CLUB *, * JAZZ, * INN, * ROOMS, CINE *, * POOL, * GRILL, * DANCE, * HALL, * BATHS'),
  owner: `Abara Adler Aldo Alma Amari Anand Arlo Asher Aziz Bauer Bello Berg Bianco Blum Bruno Byrne Calder Cato Chen
    Cleo Cohen Costa Cruz Dahl Dara Diaz Doyle Duval Edda Egan Elio Engel Esme Ezra Falk Farah Ferro Finn Flora Frey
    Gallo Garcia Greta Gupta Haddad Hale Hana Holt Hugo Ida Imani Inez Ito Ivo Jansen Jonah Joshi Juno Kato Keane
    Khan Kim Klein Kovac Laszlo Leone Levi Lind Lopez Lucia Mabel Malik Marlow Mateo Meyer Milo Mori Nadia Nagy Nico
    Noor Novak Odile Okafor Olsen Omar Orla Otto Pavel Perez Petra Pinto Quinn Rao Reid Rosa Rossi Ruiz Sato Silva
    Singh Sofia Stein Suki Tanaka Thea Toller Tran Ueda Ulla Vance Vega Vera Vogel Wade Weber Wong Wynn Xavier Yara
    Young Yusuf Zara Zeller Zhou Zola Zuri`.split(/\s+/),
};

interface Trade {
  readonly list: string;
  readonly entry: string;
}

const tradesByLists = new WeakMap<WordLists, Map<string, Trade[]>>();

/** The entries of some lists, dealt out so that those of one list lie apart. */
function tradesOf(own: WordLists, key: string, lists: readonly string[]): Trade[] {
  const known = tradesByLists.get(own)?.get(key);
  if (known) return known;
  const trades = lists
    .flatMap((list) =>
      listOf(list, own, USUAL_LISTS).map((entry, i, all) => ({ list, entry, turn: (i + 0.5) / all.length })),
    )
    .sort((a, b) => a.turn - b.turn);
  tradesByLists.set(own, new Map(tradesByLists.get(own)).set(key, trades));
  return trades;
}

/** Each pair of a trade and an owner has its place on a lattice, so it comes again only far away. */
function makeUp(ctx: BuildContext, side: Side, trades: Trade[], needsText: boolean): { list?: string; text: string } {
  if (trades.length === 0) return { text: '' };
  const owners = listOf('owner', ctx.wordLists, USUAL_LISTS);
  const number = ctx.spread(trades.length * Math.max(1, owners.length), side);
  const { list, entry } = trades[number % trades.length];
  if (!needsText) return { list, text: '' };
  const owner = owners[(Math.floor(number / trades.length) + 37 * (number % trades.length)) % owners.length];
  let draws = 4 * side;
  const wordFrom = (blank: string) =>
    blank === 'owner' ? owner : pick(listOf(blank, ctx.wordLists, USUAL_LISTS), ctx.cellRandom(blank, draws++));
  return { list, text: fillBlanks(entry, wordFrom) };
}

/** Shops with the other wares stand only where somebody has named them. */
const USUAL_WARES = WARES.filter((wares) => listFor(wares) in USUAL_LISTS);
const ALL_LISTS = USUAL_WARES.map(listFor);

/** What a named shop sells, if it says so and shops can show that. */
export const waresOf = (named?: NameHere): Wares | undefined => named && WARES.find((each) => each === named.wares);

/** A made-up name for the shop on a wall of this cell, and the wares that go with it. The name is empty from afar. */
export function shopName(ctx: BuildContext, side: Side, wares?: Wares): { name: string; wares: Wares } {
  const { list, text } = makeUp(
    ctx,
    side,
    tradesOf(ctx.wordLists, wares ?? 'any', wares ? [listFor(wares)] : ALL_LISTS),
    ctx.detail === 'near',
  );
  return {
    name: text,
    wares: wares ?? (list ? USUAL_WARES[ALL_LISTS.indexOf(list)] : pick(USUAL_WARES, ctx.cellRandom('wares', side))),
  };
}

/** What is upstairs, for a neon sign above a shop. */
export const neonName = (ctx: BuildContext, side: Side): string =>
  makeUp(ctx, side, tradesOf(ctx.wordLists, 'neon', ['neon']), true).text.toUpperCase();
