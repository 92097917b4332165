import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import { sql } from 'kysely';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { closeDatabase } from '../../src/node/storage/connections.ts';
import { connectToPostgres } from '../../src/node/storage/postgres.ts';
import { at, inspect, POSTGRES, processOn, times, UNLIMITED, WITHOUT_POSTGRES } from './harness.ts';

const PASSWORD = 'p#ss?w@rd';

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

test.each([
  ['postgres://me:secret@a,b/town', /with one host/],
  ['postgres://me:secret@a/town?sslmode=requir', /sslmode is "requir", but must be one of/],
  ['postgres://me:secret@a/town?sslmode=verify-ca&sslrootcert=none.pem', /sslrootcert is "none.pem", and there is no/],
])('%s is refused with its cause, and without its password', (url, cause) => {
  expect(() => connectToPostgres(url)).toThrow(cause);
  expect(() => connectToPostgres(url)).not.toThrow(/secret/);
});

describe.skipIf(!POSTGRES)(`a PostgreSQL with a self-signed certificate${WITHOUT_POSTGRES}`, () => {
  let [folder, port, owner] = [];
  const run = (program, ...args) =>
    execFileSync(program, args, {
      cwd: folder,
      stdio: 'pipe',
      env: { PATH: process.env.PATH, HOME: folder },
      ...owner,
    });
  const programOf = (name) => join(process.env.CITYKIT_TEST_POSTGRES_PROGRAMS, name);
  const urlOf = (form) =>
    form
      .replace('%FOLDER', encodeURIComponent(folder))
      .replaceAll('FOLDER', folder)
      .replace('PORT', port)
      .replace('PASSWORD', PASSWORD);

  beforeAll(async () => {
    [folder, port] = [mkdtempSync(join(tmpdir(), 'citykit-')), await freePort()];
    const idOf = (flag) => Number(execFileSync('id', [flag, 'postgres']));
    const { uid, gid } = process.getuid() === 0 ? { uid: idOf('-u'), gid: idOf('-g') } : userInfo();
    owner = { uid, gid };
    chownSync(folder, uid, gid);
    run(programOf('initdb'), ...'-D data --no-sync -E UTF8 --locale=C -U citykit -A trust'.split(' '));
    const certificate = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost';
    run('openssl', ...`${certificate} -keyout data/server.key -out data/server.crt`.split(' '));
    const rules = ['local all all trust', 'hostssl all sealed', 'hostnossl all open', 'host all citykit'];
    const access = rules.map((rule) => (rule.startsWith('host') ? `${rule} 127.0.0.1/32 scram-sha-256` : rule));
    writeFileSync(join(folder, 'data/pg_hba.conf'), access.join('\n'));
    const options = `-h 127.0.0.1 -p ${port} -k ${folder} -c ssl=on -c fsync=off`;
    run(programOf('pg_ctl'), 'start', '-w', '-D', 'data', '-l', 'log', '-o', options);
    const users = ['alter user citykit', 'create user sealed', 'create user open'];
    const statements = users.map((user) => `${user} password '${PASSWORD}'`);
    for (const statement of [...statements, 'create database session', 'create database transaction'])
      run(programOf('psql'), urlOf('postgres://citykit@/postgres?host=FOLDER&port=PORT'), '-c', statement);
  });

  afterAll(() => {
    run(programOf('pg_ctl'), 'stop', '-D', 'data', '-m', 'immediate');
    rmSync(folder, { recursive: true });
  });

  const WHO = `select concat_ws(' ', current_user, current_database(), inet_client_addr(), ssl) as who
    from pg_stat_ssl where pid = pg_backend_pid()`;

  async function whoConnects(url) {
    const database = connectToPostgres(url);
    onTestFinished(() => closeDatabase(database));
    return (await sql.raw(WHO).execute(database.read)).rows[0].who;
  }

  test.each([
    'postgres://citykit:PASSWORD@127.0.0.1:PORT/postgres?sslmode=require',
    'postgresql://citykit:PASSWORD@127.0.0.1:PORT/postgres?sslmode=require&channel_binding=require',
    'postgres://citykit:PASSWORD@127.0.0.1:PORT/postgres?sslmode=prefer',
    'postgres://citykit:PASSWORD@127.0.0.1:PORT/postgres?sslmode=disable',
    'postgres://sealed:PASSWORD@127.0.0.1:PORT/postgres',
    'postgres://open:PASSWORD@127.0.0.1:PORT/postgres?sslmode=prefer',
    'postgres://citykit:PASSWORD@127.0.0.1:PORT/postgres?sslmode=verify-ca&sslrootcert=FOLDER/data/server.crt',
    'postgres://citykit:PASSWORD@localhost:PORT/postgres?sslmode=verify-full&sslrootcert=FOLDER/data/server.crt',
    'postgres://citykit@/postgres?host=FOLDER&port=PORT',
    'postgres://citykit@:PORT/postgres?host=FOLDER&sslmode=require',
    'postgres://citykit@%FOLDER:PORT/session',
    'postgres://?host=FOLDER&port=PORT&user=open&dbname=session',
  ])('%s connects as it does in psql', async (form) => {
    const url = urlOf(form).replace('w@rd', 'w%40rd');
    expect(await whoConnects(url)).toBe(String(run(programOf('psql'), url, '-XAtc', WHO)).trim());
  });

  test.each([
    ['citykit:PASSWORD@localhost:PORT/postgres?sslmode=verify-full', /self.signed certificate/],
    ['citykit:PASSWORD@localhost:PORT/postgres?sslrootcert=system', /self.signed certificate/],
    ['open:PASSWORD@127.0.0.1:PORT/postgres?sslmode=require', /no pg_hba.conf entry/],
    ['sealed:wrong@127.0.0.1:PORT/postgres', /password authentication failed/],
  ])('%s is not let in', async (form, cause) => {
    await expect(whoConnects(urlOf(`postgres://${form}`))).rejects.toThrow(cause);
  });

  test('serve takes a socket URL that has a user and no host', async () => {
    const database = urlOf('postgres://citykit@/postgres?host=FOLDER&port=PORT');
    const { visitor } = await processOn({ data: join(folder, 'socket'), database });
    expect((await visitor().leave('hello')).status).toBe(201);
  });

  test.each(['session', 'transaction'])('notes are left and read through PgBouncer in %s mode', async (mode) => {
    const poolerPort = await freePort();
    writeFileSync(join(folder, 'users.txt'), `"citykit" "${PASSWORD}"\n`);
    const settings = [
      ...['[databases]', `* = host=127.0.0.1 port=${port}`, '[pgbouncer]', 'listen_addr = 127.0.0.1'],
      ...[`listen_port = ${poolerPort}`, 'unix_socket_dir =', 'auth_file = users.txt', `pool_mode = ${mode}`],
    ];
    writeFileSync(join(folder, 'pgbouncer.ini'), settings.join('\n'));
    const pooler = spawn(process.env.CITYKIT_TEST_PGBOUNCER, ['pgbouncer.ini'], { cwd: folder, ...owner });
    onTestFinished(() => void pooler.kill('SIGKILL'));
    let log = '';
    pooler.stderr.on('data', (text) => {
      log += text;
    });
    await expect.poll(() => log).toMatch(/process up/);

    const database = `postgres://citykit:${encodeURIComponent(PASSWORD)}@127.0.0.1:${poolerPort}/${mode}?sslmode=prefer`;
    const storage = { data: join(folder, mode), database };
    const servers = await times(2, () => processOn(storage, { args: UNLIMITED }));
    await times(6, async (lane) => {
      const visitor = servers[lane % 2].visitor();
      for (let turn = 0; turn < 10; turn++) {
        expect((await visitor.leave(`${lane} ${turn}`, at(1, 1))).status).toBe(201);
        expect(await visitor.texts()).toContain(`${lane} ${turn}`);
      }
    });
    expect(servers.map(({ output }) => output.stderr).join()).not.toMatch(/failed/);

    // A stalled transaction still ends, and the setting does not pass to the pooler's next client.
    const { write } = await inspect(storage);
    const limitIn = async (queries) =>
      Object.values((await sql`show idle_in_transaction_session_timeout`.execute(queries)).rows[0]);
    expect([await write.transaction().execute(limitIn), await limitIn(write)]).toEqual([['1min'], ['0']]);
  });
});
