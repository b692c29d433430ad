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

const ASSAY = [process.execPath, join(PROJECT_ROOT, 'bin/assay.js')];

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
  const command = [...ASSAY, ...args];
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
  expect((await runAssay(['sign-in', '--data', data])).stderr).toContain('not running');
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

test.skipIf(spawnSync('unshare', ['-rm', 'true']).status !== 0)(
  'a backup to another disk works while the log holds more than its own disk has room for',
  async () => {
    const { data, key, close } = await withMedia();
    await close();
    const server = await serveAssay(data);
    await keyClient(server.url, key).post('/api/v1/cases', textCase('only in the log', 'word '.repeat(9000)));
    await server.stop('SIGKILL');

    const [disk, elsewhere] = [scratchFolder(), scratchFolder()];
    const fillDisk = `mount -t tmpfs -o size=16m none ${disk} && cp -r ${data} ${disk}/data; cat /dev/zero > ${disk}/fill`;
    const command = [...ASSAY, 'backup', elsewhere, '--data', join(disk, 'data')];
    const { stdout } = spawnSync('unshare', ['-rm', 'sh', '-c', `${fillDisk}; exec "$@"`, 'sh', ...command]);
    const restored = await runAssay(['restore', String(stdout).trim(), '--data', scratchFolder()]);
    expect(restored.stderr).toContain('The backup has 2 cases');
  },
);

test.skipIf(process.platform === 'win32')('a reader that stops early is no fault of the command', () => {
  const command = [...ASSAY, 'doctor', '--data', olderFolder()];
  const { stderr } = spawnSync('sh', ['-c', '"$@" | true', 'sh', ...command], { encoding: 'utf8' });
  expect(stderr).not.toContain('EPIPE');
});

test('an export finds words that no server has yet indexed', async () => {
  const data = scratchFolder();
  const file = join(scratchFolder(), 'replies.csv');
  writeFileSync(file, 'reply\nA wombat\nA quokka\n');
  await runAssay(['import', file, '--project', 'Test', '--rubric', 'support', '--data', data]);
  const { stdout } = await runAssay(['export', '--project', 'Test', '--search', 'wombat', '--data', data]);
  expect(stdout.trim().split('\n')).toEqual([expect.stringContaining('A wombat')]);
});
