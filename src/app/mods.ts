import type { Module } from '../kit/module.ts';
import { builtInModules } from '../modules/index.ts';

export async function loadModules(): Promise<readonly Module[]> {
  return builtInModules;
}
