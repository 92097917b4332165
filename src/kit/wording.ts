import { wrap } from '../city/math.ts';
import { nameIndex } from '../city/name-index.ts';
import type { Side } from '../city/sides.ts';
import { NAME_KINDS, type NameKind } from '../city/words.ts';
import { checkChoice, numberOf } from './behaviours.ts';
import type { NameHere } from './context.ts';
import { type Cell, checkSight, SIGHT, type Survey } from './neighbours.ts';

const NONE: readonly NameHere[] = Object.freeze([]);

const commonFactor = (a: number, b: number): number => (b === 0 ? a : commonFactor(b, a % b));

/** What the rules of one cell can know and say of its names. */
export class Wording {
  /** None for a mover's body, which has no names around it. */
  private cell: Cell | undefined;
  private given = NONE;
  /** The city's names on this cell, by kind, once they have been asked for. Each wall asks again. */
  private readonly here: (readonly NameHere[] | undefined)[] = NAME_KINDS.map(() => undefined);
  /** What `spread` has been asked in this cell, each as one number. */
  private readonly asked: number[] = [];

  constructor(private readonly survey: Survey) {}

  begin(cell?: Cell): void {
    this.cell = cell;
    this.given = NONE;
    for (let kind = 0; kind < this.here.length; kind++) this.here[kind] = undefined;
    if (this.asked.length > 0) this.asked.length = 0;
  }

  give(name: NameHere): void {
    checkChoice(name.kind, NAME_KINDS);
    this.given = [...this.given, name];
  }

  namesAt(kind: NameKind, east: number, south: number): readonly NameHere[] {
    const { here, given } = this;
    const number = numberOf(kind, NAME_KINDS);
    if (east !== 0 || south !== 0) return this.lookUp(kind, east, south);
    here[number] ??= this.lookUp(kind, 0, 0);
    return given === NONE ? here[number] : [...here[number], ...given.filter((name) => name.kind === kind)];
  }

  /** Cells are numbered in rows of about √count, and each side starts half a row or half the rows further on. */
  spread(count: number, side: Side): number {
    if (!Number.isInteger(count) || count < 1) throw new Error('spread needs a whole count of 1 or more');
    let row = Math.floor(Math.sqrt(count));
    while (commonFactor(row, count) > 1) row--;
    // A second shop on the same wall takes a number from between those of the four sides.
    const question = 4 * count + side;
    const aside = this.asked.filter((each) => each === question).length * ((row >> 2) + 1);
    this.asked.push(question);
    const { x = 0, z = 0 } = this.cell ?? {};
    return wrap(x + aside + (side & 1) * (row >> 1) + row * (z + aside + (side >> 1) * (row >> 1)), count);
  }

  private lookUp(kind: NameKind, east: number, south: number): readonly NameHere[] {
    const { cell, survey } = this;
    const isFar = Math.max(Math.abs(east), Math.abs(south)) > SIGHT;
    if (!(isFar && cell && survey.footprintAt(cell.x, cell.z).has(cell.x + east, cell.z + south)))
      checkSight(east, south);
    const index = nameIndex(survey.city.names);
    return cell && index.has(cell.x + east, cell.z + south, kind)
      ? index.at(cell.x + east, cell.z + south, kind)
      : NONE;
  }
}
