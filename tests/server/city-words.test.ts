import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { WORD_LIMITS } from '../../src/city/words.ts';
import { readCityFile } from '../../src/formats/city-file.ts';
import { writeCityFile } from '../../src/formats/write-city-file.ts';
import { citykit, scratchFolder } from '../support/command.ts';
import { onRandomLand } from '../support/land.ts';
import { at, cityWith, commandOn, fileOf, newStorage, onEachEngine, serverOn, TOWN } from './harness.ts';

const HOSTILE = '</title><script>alert("$&")</script> \u2067東京';
const WALK_ONLY = 'CityKit-Walk-Only';

async function pageAt({ url }, query = '') {
  const response = await fetch(url + query);
  const text = await response.text();
  const { date, ...headers } = Object.fromEntries(response.headers);
  return { text, headers, title: /<title>(.*)<\/title>/.exec(text)[1] };
}

onEachEngine((serve, engine) => {
  test('a closed area takes no new notes, for as long as the current revision closes it', async () => {
    const { operator, visitor } = await serve();
    const author = visitor();
    const earlier = (await author.leave('From before.', at(4, 4))).body;
    const others = Array.from({ length: WORD_LIMITS.closed - 1 }, () => [40, 40, 1, 1]);
    await operator.send('PUT', '', fileOf(TOWN, { closed: [...others, [4, 4, 3, 2]] }));
    await operator.send('POST', 'rename', { name: 'harbour' });

    const statusAt = async ([x, z]) => (await author.leave('Here?', at(x, z))).status;
    const statuses = (...cells) => Promise.all(cells.map(statusAt));
    expect(await statuses([4, 4], [6, 5])).toEqual([403, 403]);
    expect(await statuses([3, 4], [4, 3], [7, 5], [6, 6])).toEqual([201, 201, 201, 201]);
    expect((await author.leave('Here?', at(5, 5))).body.error).toMatch(/closed to notes/);
    expect((await author.leave(earlier.text, earlier.anchor, earlier.id)).status).toBe(200);
    expect(await author.texts()).toHaveLength(5);

    await operator.send('POST', 'revisions/1/restore');
    expect(await statusAt([4, 4])).toBe(201);
  });

  test("each city's page has its own title, as text, and one out of sight has none", async () => {
    const server = await serve();
    const { operator, visitor, storage } = server;
    const untitled = await pageAt(server);
    expect(untitled.title).toBe('town · CityKit');

    await operator.send('PUT', '', fileOf(TOWN, { title: 'Neukölln', about: 'Two "lines"\nof <b>it</b>.' }));
    await operator.send('PUT', '/api/cities/東京', fileOf(TOWN, { title: HOSTILE }));
    const [main, other] = [await pageAt(server), await pageAt(server, '?city=東京')];
    expect([main.title, (await pageAt(server, 'index.html?hour=3')).title]).toEqual(['Neukölln', 'Neukölln']);
    expect(main.text).toContain('"og:description" content="Two &quot;lines&quot; of &lt;b&gt;it&lt;/b&gt;."');
    expect(other.title).toBe('&lt;/title&gt;&lt;script&gt;alert(&quot;$&amp;&quot;)&lt;/script&gt; \u2067東京');
    expect(other.text).not.toContain('<script>');
    expect(other.headers['content-security-policy']).toBe(untitled.headers['content-security-policy']);
    expect((await commandOn(storage, 'cities', 'list')).stdout).toContain('</script> \\u2067東京"\n');

    await operator.send('POST', '/api/cities/東京/unpublish');
    const missing = await pageAt(server, '?city=nowhere');
    expect(missing.title).toBe('CityKit');
    for (const query of ['?city=東京', '?city=%00', '?seed=7']) expect(await pageAt(server, query)).toEqual(missing);
    expect(JSON.stringify(await visitor().get('/api/cities'))).not.toContain('alert');
  });

  test('a city is walk-only until that is turned off, whatever is published', async () => {
    const { operator, anyone, storage } = await serve('--walk-only');
    const isWalkOnly = async () => (await anyone.send('GET', '')).headers.get(WALK_ONLY);
    await operator.send('PUT', '', fileOf(TOWN, { title: 'Later' }));
    expect([await isWalkOnly(), (await anyone.get('/api/cities')).cities[0].walkOnly]).toEqual(['true', true]);

    expect((await anyone.send('POST', 'walk-only', { walkOnly: false })).status).toBe(401);
    expect((await operator.send('PUT', '', fileOf(), { [WALK_ONLY]: 'yes' })).status).toBe(400);
    await operator.send('POST', 'walk-only', { walkOnly: false });
    expect(await isWalkOnly()).toBe('false');
    await operator.send('PUT', '', fileOf(), { [WALK_ONLY]: 'true' });
    expect(await isWalkOnly()).toBe('true');
    await commandOn(storage, 'cities', 'walk-only', 'main', 'off');
    expect(await isWalkOnly()).toBe('false');
  });

  test('a walk-only city with land and words survives publishing, a backup and an import', async () => {
    const words = {
      title: 'شارع الميناء',
      about: 'Five stops.\nMind the steps.',
      names: [{ name: '港通り', kind: 'street', cells: [[0, 1, 9, 1]] }],
      notes: [{ title: 'One', text: 'Look up.', anchor: at(2, 1), trail: 'Harbour' }],
      closed: [[3, 2, 1, 1]],
      wordLists: { streets: ['Tar'] },
    };
    const city = onRandomLand(cityWith(TOWN, words), 7);
    const first = await serve();
    await first.operator.send('PUT', '/api/cities/harbour', writeCityFile(city), { [WALK_ONLY]: 'true' });
    const backup = join(scratchFolder(), 'backup.jsonl');
    await commandOn(first.storage, 'notes', 'export', backup);

    const second = await serverOn(await newStorage(engine));
    await commandOn(second.storage, 'notes', 'import', backup);
    const visitor = second.visitor({ city: 'harbour' });
    const { text, headers } = await visitor.send('GET', '');
    expect([readCityFile(text), headers.get(WALK_ONLY)]).toEqual([city, 'true']);
    expect((await pageAt(second, '?city=harbour')).title).toBe(words.title);
    expect([(await visitor.leave('No.', at(3, 2))).status, (await visitor.leave('Yes.', at(4, 2))).status]).toEqual([
      403, 201,
    ]);
  });
});

test('a title reaches the terminal as text', async () => {
  const path = join(scratchFolder(), 'town.city.json');
  writeFileSync(path, fileOf({ width: 1, height: 1 }, { title: 'Old\u2067\u2028Town' }));
  const { output } = await serverOn(await newStorage('SQLite'), { city: path });
  await expect.poll(() => output.stderr).toContain('"Old\\u2067\\u2028Town"');
  for (const flags of [[], ['--json']])
    expect(citykit(['stats', path, ...flags]).stdout).toContain('"Old\\u2067\\u2028Town"');
});
