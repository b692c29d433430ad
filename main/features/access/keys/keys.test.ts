import { expect, test } from 'vitest';
import { httpClient, keyClient } from '#tests/support/client.ts';
import { runAssay } from '#tests/support/command.ts';
import { filesHolding } from '#tests/support/folder-bytes.ts';
import { testWorkstation } from '#tests/support/workstation.ts';
import { keyHasScope } from '../index.ts';

const RUBRICS = '/api/v1/rubrics';
const KEYS = '/api/app/keys';

test('a key is shown once, stored hashed, and refused from the request after it is revoked', async () => {
  const { url, owner, data, platform } = await testWorkstation();
  const { key } = (await owner.post(KEYS, { name: 'Staging' })).body;
  expect(key).toMatch(/^me_live_[A-Za-z0-9]{32}$/);
  const listed = async () => (await owner.get(KEYS)).body.keys.find(({ name }) => name === 'Staging');
  expect(await listed()).toMatchObject({ hint: `me_live_…${key.slice(-4)}`, scopes: ['log'], usedAt: null });

  const api = keyClient(url, key);
  expect((await api.get(RUBRICS)).status).toBe(200);
  await expect.poll(async () => (await listed()).usedAt).not.toBeNull();
  expect(filesHolding(data, key.slice(8))).toEqual([]);

  const { id } = await listed();
  expect([keyHasScope(platform.store, id, 'log'), keyHasScope(platform.store, id, 'chat')]).toEqual([
    true,
    false,
  ]);
  await owner.delete(`${KEYS}/${id}`);
  expect(await api.get(RUBRICS)).toMatchObject({
    status: 401,
    body: { error: expect.stringContaining('revoked') },
  });
  expect(keyHasScope(platform.store, id, 'log')).toBe(false);

  const { entries } = (await owner.get('/api/app/audit')).body;
  expect(entries.slice(0, 2)).toMatchObject([
    { kind: 'key', actor: 'Owner', action: 'Revoked the API key "Staging"' },
    { kind: 'key', actor: 'Owner', action: 'Created the API key "Staging"' },
  ]);
  expect((await owner.get('/api/app/notifications')).text).toContain('Staging');
});

test('a refusal says whether the key is missing, malformed, unknown or lacks the scope', async () => {
  const { url, key, addProject } = await testWorkstation();
  const chat = await addProject('Test', ['chat']);
  const refusals = [
    [undefined, 401, 'missing'],
    [key, 401, 'malformed'],
    ['Bearer', 401, 'malformed'],
    [`Bearer ${key}x`, 401, 'malformed'],
    [`Bearer me_live_${'0'.repeat(32)}`, 401, 'unknown'],
    [`Bearer ${chat.key}`, 403, 'log scope'],
  ] as const;
  for (const [authorization, status, cause] of refusals) {
    expect(await httpClient(url, authorization ? { authorization } : {}).get(RUBRICS)).toMatchObject({
      status,
      body: { error: expect.stringContaining(cause) },
    });
  }
  expect((await httpClient(url, { authorization: `bearer  ${key}` }).get(RUBRICS)).status).toBe(200);
});

test('using a key writes once, not on every request', async () => {
  const { api, platform } = await testWorkstation();
  const usedAt = () => platform.store.value('SELECT used_at FROM api_keys');
  await platform.store.write((tx) => tx.run('UPDATE api_keys SET used_at = 1'));
  for (let count = 0; count < 20; count++) await api.get(RUBRICS);
  expect(await platform.store.write(usedAt)).toBe(1);
});

test('a key past its rate gets a 429 with Retry-After, and other keys go on', async () => {
  const { url, owner, api } = await testWorkstation();
  const slow = keyClient(url, (await owner.post(KEYS, { name: 'Slow', requestsPerSecond: 1 })).body.key);
  const answers = await Promise.all(Array.from({ length: 30 }, () => slow.get(RUBRICS)));
  expect(answers.find(({ status }) => status === 429)?.headers.get('retry-after')).toBe('1');
  expect((await api.get(RUBRICS)).status).toBe(200);
  await expect.poll(async () => (await slow.get(RUBRICS)).status).toBe(200);
});

test('`key create` prints a key that a running server takes, and checks its input', async () => {
  const { url, data, owner } = await testWorkstation();
  const create = (...args) => runAssay(['key', 'create', '--data', data, ...args]);
  const made = await create('--project', ' test ', '--scope', 'Log, chat');
  expect(made).toMatchObject({ code: 0, stdout: expect.stringMatching(/^me_live_\w{32}\n$/), stderr: '' });
  expect((await keyClient(url, made.stdout.trim()).get(`${RUBRICS}/support`)).status).toBe(200);
  expect((await create('--project', 'Test', '--scope', 'benchmark')).stdout).toMatch(/^mapi_[^_]+_[^_]+\n$/);

  const mistakes = [
    [['--project', ' '], '--project must not be empty'],
    [['--project', 'New', '--scope', 'all'], '--scope must be one of'],
    [['--project', 'New', '--scope', 'log,benchmark'], '--scope cannot mix'],
    [['--project', 'New', '--rate', 'many'], '--rate must be'],
  ] as const;
  for (const [args, message] of mistakes) {
    expect(await create(...args)).toMatchObject({
      code: 1,
      stdout: '',
      stderr: expect.stringContaining(message),
    });
  }
  expect((await owner.get('/api/app/me')).body.projects).toHaveLength(1);
});
