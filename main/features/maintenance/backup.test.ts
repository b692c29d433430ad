import { mkdirSync, readdirSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, test } from 'vitest';
import { backupName } from '#platform/store/backup-names.ts';
import { keyClient } from '#tests/support/client.ts';
import { runAssay } from '#tests/support/command.ts';
import { withMedia } from '#tests/support/backups.ts';
import { lostWrites, startMixedLoad } from '#tests/support/mixed-load.ts';
import { scratchFolder, testWorkstation } from '#tests/support/workstation.ts';
import { backUpDaily } from './backup-job.ts';
import { makeBackup } from './index.ts';

const DAY_MS = 86_400_000;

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
    new Sqlite(join(folder.backups, name, 'assay.db')).exec('PRAGMA user_version = 1').close();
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

test('a backup that was cut short is not listed as good, and does not stand in for a daily one', async () => {
  const { platform, data, owner } = await withMedia();
  const { path } = await makeBackup(platform, 'daily');
  truncateSync(join(path, 'assay.db'), 8192);
  expect((await owner.get('/api/app/backups')).body.backups).toMatchObject([{ path, isWhole: false }]);
  expect((await runAssay(['doctor', '--data', data])).stdout).toContain(`${path} was cut short`);

  await platform.store.write((tx) => tx.run('UPDATE projects SET created_at = 0'));
  await backUpDaily.run(platform, new AbortController().signal);
  await expect
    .poll(async () => (await owner.get('/api/app/backups')).body.backups.map(({ isWhole }) => isWhole))
    .toEqual([true, false]);
});
