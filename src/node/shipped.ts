import { join } from 'node:path';
import { DEFAULT_CITY } from './server/default-city.ts';

/** The build puts this file in dist/node/assets. */
const PACKAGE_ROOT = join(import.meta.dirname, '../../..');

export const SHIPPED_CITY = join(PACKAGE_ROOT, DEFAULT_CITY);
export const SHIPPED_PAGES = join(PACKAGE_ROOT, 'dist/web');
