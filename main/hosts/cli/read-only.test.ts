import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { makeBackup } from '#features/maintenance/index.ts';
import { sha256 } from '#platform/secrets.ts';
import { killedAtRename, withMedia } from '#tests/support/backups.ts';
import { keyClient, textCase } from '#tests/support/client.ts';
import { runAssay, serveAssay } from '#tests/support/command.ts';
import { PROJECT_ROOT } from '#tests/support/files.ts';
import { scratchFolder } from '#tests/support/workstation.ts';

function olderFolder() {
  const data = scratchFolder();
  writeFileSync(join(data, 'assay.lock'), '');
  writeFileSync(
    join(data, 'assay.db'),
    gunzipSync(readFileSync(join(PROJECT_ROOT, 'tests/formats/2.db.gz'))),
  );
  return data;
}

function filesIn(data) {
  const paths = readdirSync(data, { recursive: true }).map((name) => join(data, String(name)));
  return paths.map((path) => [path, statSync(path).isFile() && sha256(readFileSync(path))]);
}

/** No file may grow, as on a full disk. */
function runWithNoRoom(args) {
  const command = [process.execPath, join(PROJECT_ROOT, 'bin/assay.js'), ...args];
  return spawnSync('sh', ['-c', 'ulimit -f 0; exec "$@"', 'sh', ...command], { encoding: 'utf8' });
}

test('commands that only read leave an older folder exactly as it was', async () => {
  const data = olderFolder();
  const before = filesIn(data);
  expect((await runAssay(['doctor', '--data', data])).stdout).toMatch(
    /Database +ok +\d+ cases.*\nReferences +ok/,
  );
  const exported = await runAssay(['export', '--project', 'Sample', '--data', data]);
  expect(exported).toMatchObject({ code: 0, stdout: expect.stringContaining('revised-case') });
  const backup = await runAssay(['backup', scratchFolder(), '--data', data]);
  expect(readdirSync(backup.stdout.trim())).toContain('assay.db');
  expect(filesIn(data)).toEqual(before);
});

test("an upgrade that is killed during its backup leaves nothing under a backup's name", async () => {
  const data = olderFolder();
  await runAssay(['key', 'create', '--project', 'Sample', '--data', data], killedAtRename(1));
  expect(readdirSync(join(data, 'backups'))).toEqual([expect.stringMatching(/before-upgrade\.unfinished$/)]);
});

test.skipIf(process.platform === 'win32')(
  'on a full disk, export and doctor run after a crash, and name what can be deleted',
  async () => {
    const { platform, data, key, close } = await withMedia();
    const { path } = await makeBackup(platform, 'manual');
    await close();
    const server = await serveAssay(data);
    await keyClient(server.url, key).post('/api/v1/cases', textCase('only in the log'));
    await server.stop('SIGKILL');

    const exported = runWithNoRoom(['export', '--project', 'Test', '--data', data]);
    expect(exported).toMatchObject({ status: 0, stdout: expect.stringContaining('only in the log') });
    const examined = runWithNoRoom(['doctor', '--data', data]);
    expect(examined.stdout).toMatch(/Database +ok +2 cases/);
    const served = runWithNoRoom(['serve', '--port', '0', '--data', data]);
    for (const said of [exported.stderr, examined.stdout, served.stderr]) expect(said).toContain(path);
  },
);

test('an export finds words that no server has yet indexed', async () => {
  const data = scratchFolder();
  const file = join(scratchFolder(), 'replies.csv');
  writeFileSync(file, 'reply\nA wombat\nA quokka\n');
  await runAssay(['import', file, '--project', 'Test', '--rubric', 'support', '--data', data]);
  const { stdout } = await runAssay(['export', '--project', 'Test', '--search', 'wombat', '--data', data]);
  expect(stdout.trim().split('\n')).toEqual([expect.stringContaining('A wombat')]);
});
