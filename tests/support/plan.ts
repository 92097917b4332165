import { readPlan } from '../../src/formats/plan.ts';

/** A city from an indented plan. */
export function plan(strings, ...values) {
  const lines = String.raw(strings, ...values).split('\n');
  const indent = Math.min(...lines.filter((line) => line.trim()).map((line) => line.search(/\S/)));
  return readPlan(lines.map((line) => line.slice(indent)).join('\n'));
}
