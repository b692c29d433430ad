import { cpSync, existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, test } from 'vitest';
import { backupName } from '#platform/store/backup-names.ts';
import { httpClient, keyClient, textCase } from '#tests/support/client.ts';
import { runAssay } from '#tests/support/command.ts';
import { lostWrites, startMixedLoad } from '#tests/support/mixed-load.ts';
import { addPerson } from '#tests/support/people.ts';
import { scratchFolder, testWorkstation } from '#tests/support/workstation.ts';
import { backUpDaily } from './backup-job.ts';
import { makeBackup, restoreBackup } from './index.ts';
import { mediaPath } from './media-files.ts';

const DAY_MS = 86_400_000;

async function withMedia() {
  const workstation = await testWorkstation();
  const { platform, projectId, api } = workstation;
  const file = await platform.media.put(projectId, Buffer.from('a stored file'), { name: 'notes.txt' });
  await api.post('/api/v1/cases', {
    ...textCase('first'),
    parts: [{ type: 'file', role: 'notes', url: file.url }],
  });
  return { ...workstation, file };
}

test('a backup taken under load restores whole in another folder, without the key file', async () => {
  const { api, key, data, platform } = await testWorkstation();
  platform.secrets.seal('makes the key file');
  const load = startMixedLoad(api);
  await load.reach(300);
  const before = [...load.receipts];
  const backup = await runAssay(['backup', scratchFolder(), '--data', data]);
  await load.stop();
  expect(backup).toMatchObject({ code: 0, stderr: '' });
  expect(load.receipts.length).toBeGreaterThan(before.length);
  expect(readdirSync(backup.stdout.trim())).toEqual(['assay.db', 'media']);

  const elsewhere = scratchFolder();
  expect(await runAssay(['restore', backup.stdout.trim(), '--data', elsewhere])).toMatchObject({ code: 0 });
  expect(await runAssay(['doctor', '--data', elsewhere])).toMatchObject({ code: 0, stderr: '' });
  const restored = await testWorkstation({ data: elsewhere });
  expect(await lostWrites(keyClient(restored.url, key), before)).toEqual([]);
});

test('a restore brings back deleted media, keeps what it replaces, and reopens no closed door', async () => {
  const first = await withMedia();
  const { data, file } = first;
  const person = await addPerson(first, 'Leaver');
  const { path } = await makeBackup(first.platform, 'manual');
  await first.api.post('/api/v1/cases', textCase('later'));
  await first.owner.post('/api/app/case-deletions', { externalIds: ['first'] });
  await first.owner.delete('/api/app/keys/1');
  await first.owner.delete(`/api/app/people/${person.id}`);
  expect(existsSync(file.path)).toBe(false);
  await expect(restoreBackup(data, path)).rejects.toThrow('Stop it first');
  await first.close();

  const idsNow = async ({ api }) =>
    (await api.get('/api/v1/cases')).body.cases.map(({ externalId }) => externalId);
  const { setAside } = await restoreBackup(data, path);
  const second = await testWorkstation({ data });
  expect([await idsNow(second), existsSync(file.path)]).toEqual([['first'], true]);
  for (const { headers } of [first.api, person]) {
    expect(
      (await httpClient(second.url, { ...headers, origin: second.url }).get('/api/v1/cases')).status,
    ).toBe(401);
  }
  expect((await second.owner.get('/api/app/people')).body.people).toHaveLength(1);
  await second.close();

  await restoreBackup(data, setAside!);
  expect(await idsNow(await testWorkstation({ data }))).toEqual(['later']);
});

test('a backup that is damaged, incomplete or too new changes nothing', async () => {
  const { platform, file } = await withMedia();
  const { path } = await makeBackup(platform, 'manual');
  const target = await testWorkstation();
  await target.api.post('/api/v1/cases', textCase('untouched'));
  await target.close();
  const spoilings = [
    ['is not a backup', (copy) => rmSync(join(copy, 'assay.db'))],
    ['could not be copied', (copy) => writeFileSync(join(copy, 'assay.db'), 'scrambled '.repeat(999))],
    ['missing or damaged', (copy) => writeFileSync(mediaPath(join(copy, 'media'), file.sha256), 'other')],
    ['newer Assay', (copy) => new Sqlite(join(copy, 'assay.db')).exec('PRAGMA user_version = 999').close()],
  ] as const;
  for (const [message, spoil] of spoilings) {
    const copy = scratchFolder();
    cpSync(path, copy, { recursive: true });
    spoil(copy);
    await expect(restoreBackup(target.data, copy)).rejects.toThrow(message);
  }
  const { api } = await testWorkstation({ data: target.data });
  expect((await api.get('/api/v1/cases/untouched')).status).toBe(200);
});

test('a restore mends a database that no longer opens', async () => {
  const { platform, data, close } = await withMedia();
  const { path } = await makeBackup(platform, 'manual');
  await close();
  writeFileSync(platform.folder.database, 'scrambled '.repeat(999));
  expect(await runAssay(['doctor', '--data', data])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('damaged'),
  });
  await restoreBackup(data, path);
  expect((await (await testWorkstation({ data })).api.get('/api/v1/cases/first')).status).toBe(200);
});

test('one backup is made a day, and only daily ones rotate', async () => {
  const { platform, owner } = await withMedia();
  const { store, folder } = platform;
  const older = [
    ...Array.from({ length: 7 }, (_, days) => backupName('daily', Date.now() - (days + 1.5) * DAY_MS)),
    backupName('manual', Date.now() - 99 * DAY_MS),
    'my own copy',
  ];
  for (const name of older) {
    mkdirSync(join(folder.backups, name));
    writeFileSync(join(folder.backups, name, 'assay.db'), '');
  }
  await store.write((tx) => tx.run('UPDATE projects SET created_at = 0'));
  for (let looks = 0; looks < 2; looks++) {
    await backUpDaily.run(platform, new AbortController().signal);
    await expect.poll(async () => (await owner.get('/api/app/backups')).body.isRunning).toBe(false);
  }
  const { backups, problem } = (await owner.get('/api/app/backups')).body;
  expect(problem).toBeNull();
  expect(new Set(readdirSync(folder.backups))).toEqual(new Set([backups[0].name, ...older.toSpliced(6, 1)]));
  expect((await owner.delete('/api/app/backups/my%20own%20copy')).status).toBe(404);
  expect((await owner.delete(`/api/app/backups/${backups[0].name}`)).status).toBe(204);
});

test('the doctor names damaged media, a good copy of it, and a lost label', async () => {
  const { platform, data, file } = await withMedia();
  await makeBackup(platform, 'manual');
  rmSync(file.path);
  writeFileSync(file.path, 'changed');
  await platform.store.write((tx) => tx.run('UPDATE cases SET label_id = 5'));
  const { code, stdout, stderr } = await runAssay(['doctor', '--data', data]);
  expect({ code, stderr }).toEqual({ code: 1, stderr: 'assay: These checks failed: references, media\n' });
  expect(stdout).toMatch(new RegExp(`${file.sha256} is damaged; .*backups.* is a good copy`));
  expect((await runAssay(['doctor', '--data', join(data, 'mistyped')])).stderr).toContain('no Assay data');
});
