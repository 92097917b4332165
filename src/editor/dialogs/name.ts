import type { Bounds } from '../../city/grid.ts';
import { Refusal } from '../../city/refusal.ts';
import { SIDE_NAMES } from '../../city/sides.ts';
import { type Name, type NameKind, WORD_LIMITS } from '../../city/words.ts';
import { capitalised } from '../../formats/words.ts';
import { WARES } from '../../kit/behaviours.ts';
import { el } from '../../ui/dom.ts';
import type { Game } from '../../ui/game.ts';
import type { Editor } from '../editor.ts';
import type { Session } from '../session.ts';
import { changeWords, tidied } from '../words/changes.ts';
import { type Given, type Naming, type Subject, subjectIn, withSubjectNamed } from '../words/subjects.ts';
import { aside, Form, field, row, selectOf, textInput } from './form.ts';

export const KIND_NAMES: Record<NameKind, string> = {
  street: 'Street',
  district: 'District',
  place: 'Square or park',
  building: 'Building',
  shop: 'Shop',
  address: 'House number',
};

const textIn = ({ value }: HTMLInputElement) => tidied(value, 'A name', WORD_LIMITS.name);

function choice(values: readonly string[], chosen: string | undefined, blank?: string): HTMLSelectElement {
  const options = [...(blank ? [['', blank]] : []), ...values.map((value) => [value, capitalised(value)])];
  const select = selectOf(Object.fromEntries(options));
  if (chosen) select.value = chosen;
  return select;
}

function fieldsFor({ kind, name, walls = [] }: Subject): { element: HTMLElement; read(): Given } {
  const input = textInput(name?.name ?? '');
  const element = el('div', {}, field(KIND_NAMES[kind], input));
  if (kind !== 'shop') return { element, read: () => ({ name: textIn(input), side: name?.side, wares: name?.wares }) };
  // A file may name wares that only a mod knows.
  const wares = choice([...WARES, ...(name?.wares ? [name.wares] : [])], name?.wares, 'Whatever suits');
  const wall = choice(
    walls.map((side) => SIDE_NAMES[side]),
    name?.side,
  );
  element.append(row(field('In its window', wares), walls.length > 1 && field('Its wall faces', wall)));
  const read = () => {
    if (wares.value && !name && textIn(input) === '') throw new Refusal('Give the shop a name too.');
    return { name: textIn(input), side: (wall.value || undefined) as Name['side'], wares: wares.value || undefined };
  };
  return { element, read };
}

function nameThings(game: Game, session: Session, subjects: readonly Subject[]): Form {
  const { city } = game.world;
  const [{ name: old }] = subjects;
  const isOne = subjects.length === 1;
  const form = new Form(game, isOne ? (old ? 'Rename' : 'Name') : 'Names');
  const fields = subjects.map(fieldsFor);
  const named = () =>
    subjects.reduce((names, subject, i) => withSubjectNamed(names, subject, fields[i].read()), city.names);
  const remove = () =>
    changeWords(session, 'removing a name', { names: withSubjectNamed(city.names, subjects[0], { name: '' }) });
  const advice = isOne
    ? old?.madeUp && 'This name was made up. Type one of your own.'
    : 'Fill in any of them. Empty one to remove it.';
  form.show(
    [...fields.map(({ element }) => element), advice && aside(advice)],
    isOne && old !== undefined && !old.madeUp && form.closingButton('Remove', remove),
    form.closingButton('Save', () => changeWords(session, 'naming', { names: named() })),
  );
  return form;
}

function nameArea(game: Game, session: Session, box: Bounds): Form {
  const { city, survey } = game.world;
  const form = new Form(game, 'Name an area');
  const input = Object.assign(textInput(''), { required: true });
  const { district, place, street } = KIND_NAMES;
  const kind = selectOf({ district, place, street });
  const add = () => {
    const subject = subjectIn(survey, box, kind.value as NameKind);
    if (!subject) throw new Refusal('This area has no road or sidewalk to be a street.');
    changeWords(session, 'naming', { names: withSubjectNamed(city.names, subject, { name: textIn(input) }) });
  };
  form.show(
    [field('Name', input), field('It is a', kind), aside('To make one larger, type the name that it has.')],
    form.closingButton('Save', add),
  );
  return form;
}

/** Asks for the names, ready to type over the first. */
export function showNaming(game: Game, editor: Editor, naming: Naming): void {
  const { session } = editor;
  const { dialog } =
    naming.kind === 'area' ? nameArea(game, session, naming.box) : nameThings(game, session, naming.subjects);
  dialog.classList.add('naming');
  dialog.addEventListener('close', () => {
    if (editor.naming === naming) editor.naming = undefined;
  });
  const first = dialog.querySelector('input');
  first?.focus();
  first?.select();
}
