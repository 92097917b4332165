import type { Module } from '../kit/index.ts';

export const builtInModules: readonly Module[] = [];
