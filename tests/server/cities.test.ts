import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { at, cityWith, commandOn, fileOf, newStorage, onEachEngine, serverOn, TOWN, times } from './harness.ts';

const draft = (credit) => fileOf(TOWN, { credit });
const listed = async (who) => (await who.get('/api/cities')).cities.map(({ name }) => name).sort();

/** What a visitor gets from every address of a city, with its name left out. */
async function answersAbout(server, city, note) {
  const stranger = server.visitor({ city });
  const reads = ['', 'notes?chunk=0,0', 'changes?around=0,0', 'my-notes', `notes/${note}`];
  const answers = [
    ...(await Promise.all(reads.map((path) => stranger.send('GET', path)))),
    await stranger.leave('hello'),
    await stranger.send('POST', `notes/${note}/reports`),
    await stranger.send('DELETE', `notes/${randomUUID()}`),
  ];
  return answers.map(({ status, text }) => [status, text.replace(city, 'NAME')]);
}

onEachEngine((serve, engine) => {
  test('a city that was served before is out of sight with its notes, until it is published on purpose', async () => {
    const storage = await newStorage(engine);
    const first = await serverOn(storage, { args: ['--name', 'home'] });
    const author = first.visitor();
    const [kept, regretted] = await times(2, async (index) => (await author.leave(`note ${index}`)).body.id);
    await first.operator.send('PUT', '', draft('touched up'));
    await first.operator.send('PUT', '/api/cities/fair', draft('on purpose'));
    await first.stop();

    const server = await serverOn(storage, { city: cityWith(TOWN) });
    const { anyone, operator, visitor } = server;
    expect(server.output.stderr).toMatch('Kept out of sight, with their notes: home.');
    expect([await listed(anyone), await listed(operator)]).toEqual([
      ['fair', 'town'],
      ['fair', 'home', 'town'],
    ]);
    const missing = await answersAbout(server, 'nowhere', kept);
    expect(missing.map(([status]) => status)).toEqual(Array(8).fill(404));
    expect((await operator.get('/api/cities/home')).credit).toBe('touched up');
    await operator.send('POST', '/api/cities/home/revisions/1/restore');
    expect(await answersAbout(server, 'home', kept)).toEqual(missing);
    const returning = visitor({ secret: author.secret, city: 'home' });
    expect((await returning.send('DELETE', `notes/${regretted}`)).status).toBe(204);

    expect((await commandOn(storage, 'cities', 'publish', 'new.city.json')).stderr).toMatch(
      /There are: .*serve it once/,
    );
    expect((await commandOn(storage, 'cities', 'publish', 'home')).stdout).toMatch('Published home, with 1 note.');
    expect(await returning.texts()).toEqual(['note 0']);
    await returning.get('');
    const unpublished = await operator.send('POST', '/api/cities/home/unpublish');
    expect(unpublished.body).toEqual({ name: 'home', revision: 3, public: false, notes: 1 });
    expect(await answersAbout(server, 'home', kept)).toEqual(missing);
    expect((await operator.send('POST', 'unpublish')).status).toBe(409);

    await commandOn(storage, 'cities', 'unpublish', 'fair');
    expect(await listed(anyone)).toEqual(['town']);
    expect((await commandOn(storage, 'cities', 'list')).stdout.split('\n')).toEqual([
      expect.stringMatching(/^home +out of sight +48 × 48, at revision 3, with 1 note and 3 revisions$/),
      expect.stringMatching(/^town +served /),
      expect.stringMatching(/^fair +out of sight /),
      '',
    ]);
    for (const path of ['publish', 'unpublish', 'rename', 'prune']) {
      expect((await returning.send('POST', path, {})).status).toBe(401);
    }
    expect((await returning.send('DELETE', '/api/cities/home?force=true')).status).toBe(401);
  });

  test('a renamed city answers to all its names, also while it is served and written in', async () => {
    const { storage, operator, visitor, anyone } = await serve();
    await operator.send('PUT', '/api/cities/other', draft('other'));
    const { id } = (await visitor().leave('before')).body;
    expect(await anyone.texts()).toEqual(['before']);
    const [, ...during] = await times(9, (index) =>
      index === 0 ? operator.send('POST', 'rename', { name: 'port' }) : visitor({ city: 'town' }).leave('during'),
    );
    expect(during.map(({ status }) => status)).toEqual(Array(8).fill(201));
    expect((await commandOn(storage, 'cities', 'rename', 'port', '東京')).stdout).toMatch('Renamed port to 東京.');

    for (const city of ['main', 'town', 'port', '東京']) {
      const player = visitor({ city });
      expect([(await player.texts()).length, (await player.get(`notes/${id}`)).text]).toEqual([9, 'before']);
      expect((await player.get('changes?around=0,0')).name).toBe('東京');
    }
    expect((await anyone.get('/api/cities')).main).toBe('東京');
    const rename = (city, name) => operator.send('POST', `/api/cities/${city}/rename`, { name });
    const refused = await Promise.all(['東京', 'town', 'main', '../x'].map((name) => rename('other', name)));
    expect(refused.map(({ status }) => status)).toEqual([409, 409, 400, 400]);

    const restarted = await serverOn(storage);
    expect([await listed(restarted.operator), (await restarted.anyone.texts()).length]).toEqual([['other', '東京'], 9]);
    await rename('port', 'town');
    expect(await anyone.texts()).toHaveLength(9);
  });

  test('remove and prune count first and need --force, and a name that is used again shows nothing old', async () => {
    const { storage, operator, visitor } = await serve();
    const cities = (...args) => commandOn(storage, 'cities', ...args);
    const player = visitor({ city: 'fair' });
    await operator.send('PUT', '/api/cities/fair', draft('first'));
    await player.leave('old');
    expect([await player.texts(), (await player.get('')).credit]).toEqual([['old'], 'first']);
    expect(await cities('remove', 'fair')).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/1 note and 1 revision.*--force/),
    });
    expect(await operator.send('DELETE', '/api/cities/fair')).toMatchObject({
      status: 409,
      text: expect.stringMatching(/1 note/),
    });
    expect((await operator.send('DELETE', '/api/cities/town?force=true')).status).toBe(409);
    expect((await cities('remove', 'fair', '--force')).stdout).toBe('Removed fair, with 1 note and 1 revision.\n');

    expect((await operator.send('PUT', '/api/cities/fair', draft('second'))).status).toBe(201);
    await player.leave('new', at(1, 1));
    expect([await player.texts(), (await player.get('')).credit]).toEqual([['new'], 'second']);

    for (const credit of ['third', 'fourth', 'fifth']) await operator.send('PUT', '/api/cities/fair', draft(credit));
    await operator.get('/api/cities/fair/revisions/1');
    expect((await cities('prune', '--keep', '3')).stderr).toMatch(/1 revision of fair.*--force/);
    expect((await cities('prune', '--keep', '3', '--force')).stdout).toBe('Pruned 1 revision of fair.\n');
    expect((await operator.send('POST', '/api/cities/fair/prune', { keep: 2 })).body).toEqual({ pruned: 1 });
    expect((await operator.send('GET', '/api/cities/fair/revisions/1')).status).toBe(404);
    expect((await operator.get('/api/cities/fair/revisions')).revisions).toMatchObject([
      { revision: 4 },
      { revision: 3 },
    ]);
    expect((await operator.send('DELETE', '/api/cities/fair?force=true')).body).toEqual({ notes: 1, revisions: 2 });
    expect((await operator.get('/api/moderation/notes')).notes).toEqual([]);
  });
});
