import { type CityWords, WORD_LIMITS } from '../../city/words.ts';
import { WARES } from '../../kit/behaviours.ts';
import { el } from '../../ui/dom.ts';
import type { OpenDocument } from '../drafts/open-document.ts';
import { changeWords, tidied } from '../words/changes.ts';
import { aside, Form, field, selectOf, textInput } from './form.ts';

export function showTitle({ game, session }: Pick<OpenDocument, 'game' | 'session'>): void {
  const { city } = game.world;
  const form = new Form(game, 'Title and greeting');
  const title = textInput(city.title);
  const about = el('textarea', { value: city.about, rows: 5, dir: 'auto' });
  const typed = () => ({
    title: tidied(title.value, 'A title', WORD_LIMITS.title),
    about: tidied(about.value, 'A greeting', WORD_LIMITS.about, true),
  });
  form.show(
    [
      field('Title', title),
      field('Greeting', about),
      aside('Visitors read both as they arrive, and so does whoever is sent a link to the city.'),
    ],
    form.closingButton('Save', () => changeWords(session, 'the title', typed())),
  );
  title.focus();
}

/** For each list that the built-in rules draw on: what it is called here, and lines such as it could hold. */
const LISTS = new Map<string, [label: string, ...examples: string[]]>([
  ['word', ['Words for streets and places: {word}', 'Linden', 'Mühlen', 'Hafen']],
  ['village', ['Village names: {village}', 'Moabit', 'Rixdorf']],
  ['owner', ['Shopkeepers: {owner}', 'Weber', 'Yılmaz']],
  ['street', ['Streets', '{word}straße', 'Rue {word}', '{word}通り']],
  ['lane', ['Lanes', '{word}gasse']],
  ['square', ['Squares', '{word}platz']],
  ['park', ['Parks', '{word}park']],
  ['district', ['Districts', '{village}', '{word}viertel']],
  ['landmark', ['Landmarks', '{word} {thing}']],
  ...WARES.map((wares): [string, [string, string]] => [`shop:${wares}`, [`Shops with ${wares}`, '{owner} & Co.']]),
  ['neon', ['Neon signs', 'Hotel {owner}']],
]);

export function showWordLists({ game, session }: OpenDocument): void {
  const { wordLists } = game.world.city;
  const form = new Form(game, 'Word lists');
  const own = new Map(Object.entries(wordLists));
  /** What has been typed, by list. The others stay exactly as they are. */
  const typed = new Map<string, string>();
  const labelOf = (list: string) => `${LISTS.get(list)?.[0] ?? list}${own.has(list) ? ' (replaced)' : ''}`;
  const list = selectOf(Object.fromEntries([...LISTS.keys(), ...own.keys()].map((each) => [each, labelOf(each)])));
  const lines = el('textarea', { rows: 5, dir: 'auto', spellcheck: false });
  lines.oninput = () => typed.set(list.value, lines.value);
  const showList = () => {
    lines.value = typed.get(list.value) ?? own.get(list.value)?.join('\n') ?? '';
    lines.placeholder = [
      'The usual words are in use. Yours could be:',
      ...(LISTS.get(list.value)?.slice(1) ?? []),
    ].join('\n');
  };
  list.onchange = showList;
  showList();

  function changed(): CityWords['wordLists'] {
    if (typed.size === 0) return wordLists;
    const lists = new Map(own);
    for (const [name, text] of typed) {
      const entries = text.split('\n').map((line) => tidied(line, 'A line', WORD_LIMITS.name));
      if (entries.some(Boolean)) lists.set(name, entries.filter(Boolean));
      else lists.delete(name);
    }
    return Object.fromEntries(lists);
  }
  form.show(
    [
      el('p', {}, 'Whatever you have not named takes a name from these lists, in any language.'),
      field('List', list),
      field('Its words, one a line', lines),
      aside('{word} in a line stands for a word of that list. Empty a list to have the usual words back.'),
    ],
    form.closingButton('Save', () => changeWords(session, 'the word lists', { wordLists: changed() })),
  );
}
