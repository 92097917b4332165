import { execFileSync, spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { chmodSync, chownSync, mkdirSync, renameSync, symlinkSync } from 'node:fs';
import { request } from 'node:http';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { sql } from 'kysely';
import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '../support/command.ts';
import {
  at,
  BEHIND_A_PROXY,
  clientOf,
  fileOf,
  inspect,
  newStorage,
  onEachEngine,
  POSTGRES,
  processOn,
  times,
  UNLIMITED,
  WITHOUT_POSTGRES,
} from './harness.ts';

const RETRY_MS = 20;
const MOST_NOTES = 20_000;
/** A proxy lets each visitor have a network of their own, so that their writes meet in the database. */
const FLAGS = [...UNLIMITED, ...BEHIND_A_PROXY];
const isRoot = process.getuid?.() === 0;
const has = (program) => spawnSync(program, ['--version']).status === 0;

/**
 * Visitors who leave, read, report and take back notes on whichever servers are in the list, and who send again
 * after a dropped connection or a 5xx, as the game does.
 */
function mixedLoad(servers) {
  const load = { kept: [], retries: 0, running: true, abandoned: false };
  let sent = 0;
  async function insist(secret, act) {
    while (!load.abandoned) {
      const answer = await act(
        clientOf(servers[sent++ % servers.length], { secret, from: `2001:${secret.slice(0, 4)}::1` }),
      ).catch(() => undefined);
      if (answer?.status < 500) return answer;
      load.retries++;
      await setTimeout(RETRY_MS);
    }
  }
  const finished = times(8, async (lane) => {
    const secret = randomUUID();
    for (let turn = 0; load.running && load.kept.length < MOST_NOTES; turn++) {
      const id = randomUUID();
      expect((await insist(secret, (me) => me.leave(id, at((lane % 3) * 16, 0), id))).status).toBeLessThan(300);
      expect((await insist(secret, (me) => me.send('GET', `notes/${id}`))).body.text).toBe(id);
      if (turn % 3 === 0) await insist(secret, (me) => me.send('GET', `notes?chunk=${lane % 3},0`));
      if (turn % 7 === 0) await insist(secret, (me) => me.send('POST', `notes/${id}/reports`));
      if (turn % 5 === 0) expect((await insist(secret, (me) => me.send('DELETE', `notes/${id}`))).status).toBe(204);
      else load.kept.push(id);
    }
  });
  onTestFinished(() => {
    load.running = false;
    load.abandoned = true;
  });
  return {
    async untilMoreNotes() {
      const goal = load.kept.length + 60;
      await Promise.race([finished, expect.poll(() => load.kept.length).toBeGreaterThan(goal)]);
    },
    async expectEveryNoteOnce() {
      load.running = false;
      await finished;
      expect(load.retries).toBeGreaterThan(0);
      for (const { anyone } of servers) {
        const found = await Promise.all(['0,0', '1,0', '2,0'].map(anyone.texts));
        expect(found.flat().sort()).toEqual(load.kept.sort());
      }
    },
  };
}

onEachEngine((serve, engine) => {
  test('killed three times under load, the server loses and doubles no acknowledged note', async () => {
    const storage = await newStorage(engine);
    const servers = [await processOn(storage, { args: FLAGS })];
    const load = mixedLoad(servers);
    for (let kills = 0; kills < 3; kills++) {
      await load.untilMoreNotes();
      await servers[0].stop('SIGKILL');
      servers[0] = await processOn(storage, { args: FLAGS });
    }
    await load.untilMoreNotes();
    await load.expectEveryNoteOnce();
  });

  test('notes that arrive while the city shrinks and grows all end in their own chunk', async () => {
    const { operator, visitor, anyone } = await serve(...FLAGS);
    const accepted = [];
    const writers = times(4, async (lane) => {
      for (let turn = 0; turn < 40; turn++) {
        const { status, body } = await visitor({ from: `192.0.2.${lane}` }).leave(randomUUID(), at(40, 40));
        expect(status).toBeOneOf([201, 400]);
        if (status === 201) accepted.push(body.text);
      }
    });
    for (let turn = 0; turn < 21; turn++)
      await operator.send('PUT', '', turn % 2 ? fileOf() : fileOf({ width: 8, height: 8 }));
    await writers;
    expect((await anyone.texts('0,0')).sort()).toEqual(accepted.sort());
    await operator.send('PUT', '', fileOf());
    expect((await anyone.texts('2,2')).sort()).toEqual(accepted);
  });
});

/** A PostgreSQL of this test's own, which it may crash without troubling the others. */
async function privatePostgres() {
  const folder = scratchFolder();
  const idOf = (flag) => Number(execFileSync('id', [flag, 'postgres']));
  const { uid, gid } = isRoot ? { uid: idOf('-u'), gid: idOf('-g') } : userInfo();
  chownSync(folder, uid, gid);
  const run = (program, ...args) =>
    execFileSync(join(process.env.CITYKIT_TEST_POSTGRES_PROGRAMS, program), [...args, '-D', 'data'], {
      cwd: folder,
      uid,
      gid,
    });
  const start = () => run('pg_ctl', 'start', '-w', '-l', 'log', '-o', `-h '' -k ${folder}`);
  run('initdb', '--no-sync', '-E', 'UTF8', '--locale=C', '-U', 'citykit', '-A', 'trust');
  start();
  const crash = () => run('pg_ctl', 'stop', '-m', 'immediate');
  onTestFinished(() => void crash());
  return { url: `postgres://citykit@localhost/postgres?host=${folder}`, data: join(folder, 'data'), start, crash };
}

test.skipIf(!POSTGRES)(
  `two servers lose and double no note while one is killed and PostgreSQL crashes${WITHOUT_POSTGRES}`,
  async () => {
    const postgres = await privatePostgres();
    const start = () => processOn({ data: scratchFolder(), database: postgres.url }, { args: FLAGS });
    const servers = await times(2, start);
    const load = mixedLoad(servers);
    await load.untilMoreNotes();
    await servers[0].stop('SIGKILL');
    await load.untilMoreNotes();

    postgres.crash();
    const away = await servers[1].anyone.send('GET', '/api/health');
    postgres.start();
    expect([away.status, away.headers.get('Retry-After')]).toEqual([503, '5']);
    await load.untilMoreNotes();
    servers[0] = await start();
    await load.untilMoreNotes();
    await load.expectEveryNoteOnce();
  },
);

// A limit on the size of its files fails a process's writes as a full disk does, and needs no privilege.
test.skipIf(!has('prlimit'))(
  'on a full disk notes are refused but still read, and are taken again once there is room',
  async () => {
    const launcher = ['prlimit', '--fsize=600000:unlimited'];
    const { visitor, anyone, pid, output } = await processOn(await newStorage('SQLite'), { launcher, args: FLAGS });
    const [author, saved] = [visitor(), []];
    let [id, answer] = [];
    do {
      id = randomUUID();
      answer = await author.leave(id, at(0, 0), id);
    } while (answer.status === 201 && saved.unshift(id) < 1000);
    expect(answer).toMatchObject({ status: 507, body: { error: expect.stringMatching(/disk is full/) } });
    expect(saved.length).toBeGreaterThan(0);
    expect(await anyone.texts()).toEqual(saved);
    expect(output.stderr).not.toMatch(/\n +at /);

    execFileSync('prlimit', ['--pid', `${pid}`, '--fsize=unlimited']);
    expect((await author.leave(id, at(0, 0), id)).status).toBe(201);
    expect(await anyone.texts()).toEqual([id, ...saved]);
  },
);

test.skipIf(!POSTGRES)(`on a full disk PostgreSQL's notes fare the same${WITHOUT_POSTGRES}`, async () => {
  const postgres = await privatePostgres();
  const storage = { data: scratchFolder(), database: postgres.url };
  const { visitor, anyone } = await processOn(storage, { args: FLAGS });
  const [author, id] = [visitor(), randomUUID()];
  await author.leave('before');

  // A note's transaction writes to this table after the note. Emptied, it has to grow, and /dev/full refuses that.
  const { write } = await inspect(storage);
  await sql`truncate limits`.execute(write);
  await sql`checkpoint`.execute(write);
  const [{ path }] = (await sql`select pg_relation_filepath('limits') as path`.execute(write)).rows;
  const file = join(postgres.data, path);
  async function restartWith(change) {
    postgres.crash();
    change();
    postgres.start();
    await expect.poll(async () => (await anyone.send('GET', '/api/health')).status).toBe(200);
  }
  const leave = () => author.leave('after', at(0, 0), id);

  await restartWith(() => {
    renameSync(file, `${file}-kept`);
    symlinkSync('/dev/full', file);
  });
  await expect.poll(leave).toMatchObject({ status: 507, body: { error: expect.stringMatching(/disk is full/) } });
  expect(await anyone.texts()).toEqual(['before']);

  await restartWith(() => renameSync(`${file}-kept`, file));
  await expect.poll(leave).toMatchObject({ status: 201 });
  expect(await anyone.texts()).toEqual(['after', 'before']);
});

test.skipIf(isRoot && !has('setpriv'))('a read-only data folder or database is named at the start', async () => {
  // Root ignores permissions unless it gives that power up.
  const launcher = isRoot ? ['setpriv', '--bounding-set=-dac_override', '--inh-caps=-dac_override'] : [];
  const data = join(scratchFolder(), 'data');
  mkdirSync(data, { mode: 0o500 });
  await expect(processOn({ data }, { launcher })).rejects.toThrow(`citykit: ${data}: permission denied.\n`);

  chmodSync(data, 0o700);
  await (await processOn({ data }, { launcher })).stop();
  chmodSync(join(data, 'citykit.sqlite'), 0o400);
  await expect(processOn({ data }, { launcher })).rejects.toThrow(/citykit\.sqlite: .*readonly database/);
});

test('a body that stalls, drops or never ends delays no one and stores nothing', async () => {
  const { url, visitor, anyone, output } = await processOn(await newStorage('SQLite'));
  const begin = () => {
    const headers = { Authorization: `Bearer ${randomUUID()}` };
    const put = request(`${url}api/cities/main/notes/${randomUUID()}`, { method: 'PUT', headers }).on(
      'error',
      () => {},
    );
    put.write('{"text": "half');
    return put;
  };
  const [stalled, endless] = [begin(), begin()];
  expect((await visitor().leave('whole')).status).toBe(201);
  stalled.destroy();
  endless.write('x'.repeat(100_000));
  expect((await once(endless, 'response'))[0].statusCode).toBe(413);
  endless.destroy();
  expect(await anyone.texts()).toEqual(['whole']);
  expect(output.stderr).not.toMatch(/failed|\n +at /);
});
