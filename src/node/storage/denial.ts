import { Refusal } from '../../city/refusal.ts';

/** A refusal with an HTTP status of its own. A plain `Refusal` is a 400. */
export class Denial extends Refusal {
  constructor(
    readonly status: 401 | 403 | 404 | 409 | 410 | 412 | 413 | 429,
    message: string,
    readonly details: { revision?: number; retryAfterSeconds?: number } = {},
  ) {
    super(message);
  }
}
