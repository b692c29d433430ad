import { expect, onTestFinished, test, vi } from 'vitest';
import { textCase } from '#tests/support/client.ts';
import { download, exportedRows, importFiles } from '#tests/support/transfer.ts';
import { testWorkstation } from '#tests/support/workstation.ts';
import { requireCase } from '#features/cases/index.ts';
import { saveVersion } from '#features/rubrics/index.ts';
import { requireImport } from './import/records.ts';
import { RubricMap } from './import/rubric-map.ts';

const VERSIONS = 120;
const CURRENT = 100;

/** A rubric that takes several pieces to export. Its versions repeat, and each rule comes from a case. */
async function withManyVersions() {
  const workstation = await testWorkstation();
  const { api, platform, projectId } = workstation;
  await api.post('/api/v1/cases', textCase('origin', 'Where the rules came from'));
  const fromCases = [requireCase(platform.store, projectId, 'origin').id];
  await platform.store.write((tx) => {
    for (let version = 2; version <= VERSIONS; version++) {
      const rules = [{ text: `Say "${version % 50}", not {that}`, fromCases }];
      const draft = { instructions: 'Judge. '.repeat(300).trim(), rules, author: 'Test' };
      saveVersion(tx, projectId, 'support', { ...draft, current: version === CURRENT });
    }
  });
  return workstation;
}

const rubricsOf = async ({ owner }) => (await exportedRows(owner))[0].rubrics;

test.each(['jsonl', 'csv'])(
  'a long history goes through %s whole, and is not added twice',
  async (format) => {
    const source = await withManyVersions();
    const target = await source.addProject('Copy');
    const files = { [`export.${format}`]: await download(source, `/api/app/export?format=${format}`) };
    const rubrics = await rubricsOf(source);
    expect(rubrics).toMatchObject([{ currentVersion: CURRENT, versions: { length: VERSIONS } }]);
    expect(rubrics[0].versions.at(-1).fromCases).toEqual([['origin']]);

    for (const cases of [1, 0]) {
      expect(await importFiles(target.owner, files)).toMatchObject({ problems: [], counts: { cases } });
      expect(await rubricsOf(target)).toEqual(rubrics);
    }
    expect(source.platform.store.value('SELECT count(*) FROM awaited_cases')).toBe(0);
  },
);

test('versions that were half saved at a crash are finished, with none twice', async () => {
  const { platform, projectId, owner, api } = await testWorkstation();
  const { store } = platform;
  const { id } = await importFiles(owner, { 'a.csv': 'id,reply\n1,Hello\n' });
  const versions = Array.from({ length: 25 }, (_, index) => index + 1).map((version) => {
    return { version, instructions: 'The same', rules: [], author: 'Test', createdAt: 0, fromCases: [] };
  });
  const adopt = () =>
    new RubricMap(store, requireImport(store, projectId, id), undefined).adopt([
      { slug: 'tone', currentVersion: 3, versions: versions.map((each) => JSON.stringify(each)) },
    ]);
  const saved = async () =>
    (await api.get('/api/v1/rubrics/tone/versions')).body.versions.map((each) => each.current);

  await platform.jobs.stop();
  // Each write then runs out of time after one group of versions.
  let clock = performance.now();
  const now = vi.spyOn(performance, 'now').mockImplementation(() => (clock += 100));
  onTestFinished(() => now.mockRestore());
  const write = store.write.bind(store);
  vi.spyOn(store, 'write')
    .mockImplementationOnce(write)
    .mockImplementationOnce(write)
    .mockRejectedValueOnce(new Error('Crashed'));
  await expect(adopt()).rejects.toThrow('Crashed');
  expect(await saved()).toHaveLength(20);
  await adopt();
  expect(await saved()).toEqual(versions.map(({ version }) => version === 3).reverse());
});
