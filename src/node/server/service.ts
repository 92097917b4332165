import type { Registry } from '../../kit/registry.ts';
import type { Database } from '../storage/connections.ts';

/** What the routes work with. */
export interface Service {
  database: Database;
  /** The real name of the city at `/`. */
  mainCity: string;
  token: string;
  addressKey: string;
  trustedProxies: number;
  limitScale: number;
  /** The modules that a published city's parameters are checked against. */
  registry: Registry;
  log(line: string): void;
}
