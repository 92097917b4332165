import { checkSettings, defaultSetting, type Param } from '../city/params.ts';
import { quote, Refusal } from '../city/refusal.ts';
import { CATEGORIES, type Module } from '../kit/module.ts';

const ID = /^[a-z][a-z0-9-]{0,63}$/;
const KINDS =
  "{ default, min, max }, { color: '#rrggbb' }, { default, options }, { default: 'text' } or { default: true }";

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function isParam(param: unknown): param is Param {
  if (!isObject(param)) return false;
  if ('color' in param) return true;
  if ('options' in param) return Array.isArray(param.options) && param.options.every((one) => typeof one === 'string');
  if (!('min' in param)) return ['boolean', 'string'].includes(typeof param.default);
  const { min, max, step = 1 } = param;
  return [min, max, step].every(Number.isFinite) && (step as number) > 0;
}

function checkFields(fields: unknown = {}, owner: string): void {
  if (!isObject(fields)) throw new Refusal(`${owner}: fields must be an object.`);
  for (const [name, value] of Object.entries(fields)) {
    if (!['number', 'boolean', 'string'].includes(typeof value))
      throw new Refusal(`${owner}: the field ${quote(name)} must start as a number, a text, true or false.`);
  }
}

/** Takes the module from what a file exports. Types cannot be relied on: a mod may be JavaScript. */
export function moduleIn(exports: unknown): Module {
  const module = isObject(exports) ? exports.default : undefined;
  if (!isObject(module)) throw new Refusal('It exports no module. Write `export default defineModule({ … })`.');
  const { id, category, params, build } = module;
  if (typeof id !== 'string' || !ID.test(id)) {
    throw new Refusal(
      `Its id is ${quote(String(id))}, but must be up to 64 lower-case letters, digits and hyphens, starting with a letter.`,
    );
  }
  const owner = `The module "${id}"`;
  if (!CATEGORIES.some((known) => known === category)) {
    throw new Refusal(`${owner}: category is ${quote(String(category))}, but must be one of ${CATEGORIES.join(', ')}.`);
  }
  if (typeof build !== 'function') throw new Refusal(`${owner}: build must be a function.`);
  for (const name of ['system', 'live', 'routeHeight']) {
    if (module[name] !== undefined && typeof module[name] !== 'function')
      throw new Refusal(`${owner}: ${name} must be a function.`);
  }
  if (!isObject(params)) throw new Refusal(`${owner}: params must be an object; write {} for none.`);
  for (const [name, param] of Object.entries(params)) {
    if (!isParam(param)) throw new Refusal(`${owner}: the parameter ${quote(name)} must be one of ${KINDS}.`);
    checkSettings({ [name]: param }, { [name]: defaultSetting(param) }, owner);
  }
  checkFields(module.fields, owner);
  const { entities = {} } = module;
  if (!isObject(entities)) throw new Refusal(`${owner}: entities must be an object, with a name for each kind.`);
  for (const [name, kind] of Object.entries(entities)) {
    if (!isObject(kind) || (kind.body !== undefined && typeof kind.body !== 'function'))
      throw new Refusal(`${owner}: the entity ${quote(name)} must be { fields, body }, where body is a function.`);
    checkFields(kind.fields, `${owner}, in the entity ${quote(name)}`);
  }
  return module as unknown as Module;
}
