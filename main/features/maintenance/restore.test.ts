import { cpSync, existsSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, test } from 'vitest';
import { allowedHosts } from '#platform/media/hosts.ts';
import { openPlatform } from '#platform/platform.ts';
import { backupName } from '#platform/store/backup-names.ts';
import { MIGRATIONS } from '#schema/migrations/index.ts';
import { DAY_MS } from '#shared/units.ts';
import { killedAtRename, withMedia } from '#tests/support/backups.ts';
import { httpClient, keyClient, textCase } from '#tests/support/client.ts';
import { runAssay } from '#tests/support/command.ts';
import { addPerson } from '#tests/support/people.ts';
import { scratchFolder, testWorkstation } from '#tests/support/workstation.ts';
import { backUpDaily } from './backup-job.ts';
import { makeBackup, restoreBackup } from './index.ts';
import { mediaPath } from './media-files.ts';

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
  const { beforeRestore } = await restoreBackup(data, path);
  const second = await testWorkstation({ data });
  expect([await idsNow(second), existsSync(file.path)]).toEqual([['first'], true]);
  for (const { headers } of [first.api, person]) {
    expect(
      (await httpClient(second.url, { ...headers, origin: second.url }).get('/api/v1/cases')).status,
    ).toBe(401);
  }
  expect((await second.owner.get('/api/app/people')).body.people).toHaveLength(1);
  await second.close();

  await restoreBackup(data, beforeRestore!);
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

async function lookForDailyBackup({ platform, owner }) {
  await backUpDaily.run(platform, new AbortController().signal);
  await expect.poll(async () => (await owner.get('/api/app/backups')).body.isRunning).toBe(false);
}

test('restoring a daily backup and starting removes no backup, however often', async () => {
  const first = await testWorkstation();
  const { backups } = first.platform.folder;
  await first.platform.store.write((tx) => tx.run('UPDATE projects SET created_at = 0'));
  await lookForDailyBackup(first);
  await first.close();
  const dailies = () => readdirSync(backups).filter((name) => name.endsWith('daily'));
  const [oldest, ...rest] = [8, 7, 6, 5, 4, 3, 2].map((days) =>
    backupName('daily', Date.now() - days * DAY_MS),
  );
  renameSync(join(backups, dailies()[0]), join(backups, oldest));
  for (const name of rest) cpSync(join(backups, oldest), join(backups, name), { recursive: true });

  for (let restores = 0; restores < 3; restores++) {
    await restoreBackup(first.data, join(backups, oldest));
    const started = await testWorkstation({ data: first.data });
    await lookForDailyBackup(started);
    await started.close();
  }
  expect(dailies()).toEqual([oldest, ...rest]);
});

test('a key stays revoked though its project was deleted, and the audit trail keeps the story', async () => {
  const first = await testWorkstation();
  const { data, platform } = first;
  const spare = (await first.owner.post('/api/app/keys', { name: 'Spare', scopes: ['log'] })).body.key;
  const { path } = await makeBackup(platform, 'manual');
  await first.owner.delete('/api/app/keys/1');
  const { jobId } = (await first.owner.post('/api/app/project-deletions', { name: 'Test' })).body;
  await platform.jobs.finished(jobId);
  await first.close();

  const { stderr } = await runAssay(['restore', path, '--data', data]);
  expect(stderr).toContain('keys and people added since are gone');
  const { url, owner } = await testWorkstation({ data });
  const statusOf = async (key) => (await keyClient(url, key).get('/api/v1/rubrics')).status;
  expect([await statusOf(first.key), await statusOf(spare)]).toEqual([401, 200]);
  expect((await owner.get('/api/app/audit')).body.entries.slice(1, 5).map(({ action }) => action)).toEqual([
    expect.stringMatching(/^Restored the backup assay-.*-manual$/),
    'Deleted the project "Test"',
    'Revoked the API key "Test key", in the project "Test"',
    'Created the API key "Spare"',
  ]);
});

test('a key and a person stay shut out through a restore to before they existed', async () => {
  const first = await testWorkstation();
  const early = await makeBackup(first.platform, 'manual');
  const { key } = (await first.owner.post('/api/app/keys', { name: 'Leaked', scopes: ['log'] })).body;
  const person = await addPerson(first, 'Leaver');
  const late = await makeBackup(first.platform, 'manual');
  await first.owner.delete('/api/app/keys/2');
  await first.owner.delete(`/api/app/people/${person.id}`);
  await first.close();

  for (const { path } of [early, late]) await restoreBackup(first.data, path);
  const { url, owner } = await testWorkstation({ data: first.data });
  expect((await keyClient(url, key).get('/api/v1/rubrics')).status).toBe(401);
  expect((await owner.get('/api/app/people')).body.people).toHaveLength(1);
});

test('neither a restore nor its undoing hands back a password or a right that was taken away', async () => {
  const first = await testWorkstation();
  const { data, owner } = first;
  const [demoted, promoted] = [
    await addPerson(first, 'Demoted', 'admin'),
    await addPerson(first, 'Promoted'),
  ];
  const email = 'owner@example.com';
  await owner.patch('/api/app/account', { email });
  await owner.put('/api/app/account/password', { password: 'the leaked password' });
  await owner.put(`/api/app/url-checks/people/${demoted.id}`, { isAllowed: true });
  await owner.put(`/api/app/projects/${first.projectId}/media-hosts`, { hosts: ['nas.local'] });
  const { path } = await makeBackup(first.platform, 'manual');
  await owner.put('/api/app/account/password', { password: 'a better password' });
  await owner.put(`/api/app/url-checks/people/${demoted.id}`, { isAllowed: false });
  await owner.put(`/api/app/people/${demoted.id}/role`, { role: 'viewer' });
  await owner.put(`/api/app/people/${promoted.id}/role`, { role: 'admin' });
  await owner.put(`/api/app/projects/${first.projectId}/media-hosts`, { hosts: [] });
  await first.platform.store.write((tx) => first.platform.net.setOffline(tx, true));
  await first.close();

  let backup = path;
  for (const _ of ['the restore', 'its undoing']) {
    backup = (await restoreBackup(data, backup)).beforeRestore!;
    const { url, platform, owner: restored, close } = await testWorkstation({ data });
    const statusWith = async (password) =>
      (await httpClient(url).post('/api/app/sign-in', { email, password })).status;
    expect([await statusWith('the leaked password'), await statusWith('a better password')]).toEqual([
      401, 204,
    ]);
    const { people } = (await restored.get('/api/app/people')).body;
    expect(people.map(({ role }) => role)).toEqual(['admin', 'viewer', 'admin']);
    const checkers = (await restored.get('/api/app/url-checks/people')).body.people;
    expect(checkers.map(({ isAllowed }) => isAllowed)).toEqual([false, false]);
    expect([allowedHosts(platform.store, first.projectId), platform.net.isOffline()]).toEqual([[], true]);
    await close();
  }
});

test("another workstation's backup keeps its own people and roles", async () => {
  const [other, here] = [await testWorkstation(), await testWorkstation()];
  await addPerson(other, 'Theirs', 'viewer');
  await addPerson(here, 'Ours', 'admin');
  const { path } = await makeBackup(other.platform, 'manual');
  await here.close();
  await restoreBackup(here.data, path);
  const { owner } = await testWorkstation({ data: here.data });
  expect((await owner.get('/api/app/people')).body.people[1]).toMatchObject({
    name: 'Theirs',
    role: 'viewer',
  });
});

test('a restore and a command never have the folder at once', async () => {
  const { platform, data, close } = await testWorkstation();
  const { path } = await makeBackup(platform, 'manual');
  await close();

  const command = openPlatform({ data }, MIGRATIONS);
  const refused = await runAssay(['restore', path, '--data', data]);
  await command.close();
  expect(refused).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('one of its commands is running'),
  });

  const otherProgram = new Sqlite(platform.folder.database);
  otherProgram.pragma('user_version');
  await expect(restoreBackup(data, path)).rejects.toThrow('another program');
  otherProgram.close();

  let meanwhile;
  await restoreBackup(data, path, {
    async announce() {
      meanwhile = await runAssay(['key', 'create', '--project', 'Test', '--data', data]);
    },
  });
  expect(meanwhile).toMatchObject({ code: 1, stderr: expect.stringContaining('being restored') });
});

test('a restore that is killed at any step leaves the old data or the new, whole', async () => {
  const first = await withMedia();
  const { path } = await makeBackup(first.platform, 'manual');
  const { url } = await first.platform.media.put(first.projectId, Buffer.from('another'), { name: 'a.txt' });
  await first.api.post(
    '/api/v1/cases',
    textCase('later', '', { parts: [{ type: 'file', role: 'notes', url }] }),
  );
  await first.api.post('/api/v1/cases', textCase('last'));
  await first.owner.post('/api/app/case-deletions', { externalIds: ['first'] });
  await first.close();

  const outcomes: string[] = [];
  for (let nth = 1, code; code !== 0; nth++) {
    const data = scratchFolder();
    cpSync(first.data, data, { recursive: true });
    ({ code } = await runAssay(['restore', path, '--data', data], killedAtRename(nth)));
    const { stdout } = await runAssay(['doctor', '--data', data]);
    expect(stdout).not.toContain('FAILED');
    outcomes.push(/\d+ cases?/.exec(stdout)![0]);
  }
  expect(outcomes).toEqual(['2 cases', '2 cases', '2 cases', '1 case']);
});
