import { once } from 'node:events';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import { CompiledQuery, type DatabaseConnection, type Driver, type QueryResult } from 'kysely';

/** How long a statement waits for another process, such as `citykit notes`, to finish writing. */
export const BUSY_TIMEOUT_MS = 10_000;

/** Source text, so that the thread starts alike from the bundle, the development server and the tests. */
const THREAD = `
  const { parentPort, workerData: { library, path, timeout } } = require('node:worker_threads');
  let database;
  parentPort.on('message', (query) => {
    if (!query) return database?.close(), parentPort.close();
    try {
      database ??= new (require(library))(path, { timeout });
      // SQLite rolls back by itself when the disk fills, and a second rollback would hide that cause.
      if (query.sql === 'rollback' && !database.inTransaction) return parentPort.postMessage({ rows: [] });
      const statement = database.prepare(query.sql);
      parentPort.postMessage(statement.reader
        ? { rows: statement.all(query.parameters) }
        : { rows: [], numAffectedRows: BigInt(statement.run(query.parameters).changes) });
    } catch ({ message, code }) {
      parentPort.postMessage({ failure: { message, code } });
    }
  });`;

/** A SQLite connection on a thread of its own, where waiting for the disk delays no one else. */
export class SqliteThread implements Driver, DatabaseConnection {
  #thread!: Worker;
  #lastInLine: Promise<void> = Promise.resolve();
  #letNextIn = () => {};

  constructor(
    private readonly path: string,
    private readonly begin: 'begin' | 'begin immediate',
  ) {}

  async init(): Promise<void> {
    const library = createRequire(import.meta.url).resolve('better-sqlite3');
    const workerData = { library, path: this.path, timeout: BUSY_TIMEOUT_MS };
    this.#thread = new Worker(THREAD, { eval: true, execArgv: [], workerData });
  }

  async executeQuery<Row>({ sql, parameters }: CompiledQuery): Promise<QueryResult<Row>> {
    this.#thread.postMessage({ sql, parameters });
    const [answer] = await once(this.#thread, 'message');
    if (answer.failure) throw Object.assign(new Error(), answer.failure);
    return answer;
  }

  async *streamQuery<Row>(query: CompiledQuery): AsyncIterableIterator<QueryResult<Row>> {
    yield await this.executeQuery(query);
  }

  acquireConnection(): Promise<DatabaseConnection> {
    return new Promise((grant) => {
      this.#lastInLine = this.#lastInLine.then(
        () =>
          new Promise((letNextIn) => {
            this.#letNextIn = letNextIn;
            grant(this);
          }),
      );
    });
  }

  async releaseConnection(): Promise<void> {
    this.#letNextIn();
  }

  async beginTransaction(): Promise<void> {
    await this.executeQuery(CompiledQuery.raw(this.begin));
  }

  async commitTransaction(): Promise<void> {
    await this.executeQuery(CompiledQuery.raw('commit'));
  }

  async rollbackTransaction(): Promise<void> {
    await this.executeQuery(CompiledQuery.raw('rollback'));
  }

  async destroy(): Promise<void> {
    await this.acquireConnection();
    this.#thread.postMessage(null);
    await once(this.#thread, 'exit');
  }
}
