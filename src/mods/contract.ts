// `citykit/contract`: the test that every built-in module passes, for modders to run on their own.
import { messageOf } from '../city/refusal.ts';
import { checkModule as checkAmong } from '../kit/contract.ts';
import type { Module } from '../kit/module.ts';
import { builtInModules } from '../modules/index.ts';
import { moduleIn } from './declaration.ts';

/** A sentence for each rule that a module breaks, so none when it is sound. `cellSize` is in metres. */
export function checkModule(module: Module, cellSize?: number): string[] {
  try {
    moduleIn({ default: module });
  } catch (error) {
    return [messageOf(error)];
  }
  return checkAmong(module, builtInModules, cellSize);
}
