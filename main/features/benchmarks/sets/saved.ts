import type { Platform } from '#platform/platform.ts';
import type { Store } from '#platform/store/store.ts';
import type { BenchmarkRecord } from '#shared/benchmarks/record.ts';
import { BUILT_IN_SET } from '#shared/contracts/benchmarks/runs.ts';
import { BENCHMARKS_TOPIC, type SetView } from '#shared/contracts/benchmarks/benchmarks.ts';
import { badField, found, Refusal } from '#shared/errors.ts';
import { refuseIfChanged } from '#shared/starting-point.ts';
import { builtInSet, type Outline, type RecordSet } from './read.ts';

/** Loading a name again adds an edition. Runs keep the one that they began with. */
function newestEdition(
  store: Store,
  projectId: number,
  name: string,
): { id: number; hash: string } | undefined {
  return store.get(
    'SELECT id, hash FROM benchmark_sets WHERE project_id = ? AND name = ? ORDER BY id DESC LIMIT 1',
    projectId,
    name,
  );
}

async function save(
  { store }: Platform,
  projectId: number,
  name: string,
  set: RecordSet,
  startedFrom?: string,
): Promise<number> {
  const newest = newestEdition(store, projectId, name);
  if (newest?.hash === set.hash) return newest.id;
  await store.writeEach(set.records, (tx, { outline, record }) =>
    tx.run(
      'INSERT OR IGNORE INTO benchmark_records (project_id, hash, record) VALUES (?, ?, ?)',
      projectId,
      outline.hash,
      JSON.stringify(record),
    ),
  );
  return store.write((tx) => {
    refuseIfChanged(startedFrom, newestEdition(store, projectId, name)?.hash, 'A set with this name');
    tx.publish(projectId, BENCHMARKS_TOPIC);
    return tx.insert(
      'INSERT INTO benchmark_sets (project_id, name, hash, outlines) VALUES (?, ?, ?, ?)',
      projectId,
      name,
      set.hash,
      JSON.stringify(outlinesIn(set)),
    );
  });
}

export async function loadSet(
  platform: Platform,
  projectId: number,
  name: string,
  set: RecordSet,
  startedFrom?: string,
): Promise<SetView> {
  if (name === BUILT_IN_SET) throw badField('name', `must not be ${BUILT_IN_SET}, which is the built-in set`);
  await save(platform, projectId, name, set, startedFrom);
  return viewOfSet(name, set.hash, outlinesIn(set));
}

/** The id of the set that a run would use. The built-in one is copied into the project on first use. */
export async function setIdFor(platform: Platform, projectId: number, name: string): Promise<number> {
  if (name === BUILT_IN_SET) return save(platform, projectId, name, await builtInSet());
  const newest = newestEdition(platform.store, projectId, name);
  if (!newest) throw badField('dataset', 'is not the name of a set in this project');
  return newest.id;
}

export function outlinesOf(store: Store, setId: number): Outline[] {
  return JSON.parse(
    store.value<string>('SELECT outlines FROM benchmark_sets WHERE id = ?', setId)!,
  ) as Outline[];
}

export function recordOf(store: Store, projectId: number, { hash }: Outline): BenchmarkRecord {
  const sql = 'SELECT record FROM benchmark_records WHERE project_id = ? AND hash = ?';
  return JSON.parse(store.value<string>(sql, projectId, hash)!) as BenchmarkRecord;
}

function outlinesIn(set: RecordSet): Outline[] {
  return set.records.map(({ outline }) => outline);
}

function viewOfSet(name: string, hash: string, outlines: Outline[]): SetView {
  return { name, hash, records: outlines.length, bugs: outlines.flatMap((each) => each.severities).length };
}

export async function listSets(store: Store, projectId: number): Promise<SetView[]> {
  const builtIn = await builtInSet();
  const loaded = store.all<{ id: number; name: string; hash: string }>(
    'SELECT max(id) AS id, name, hash FROM benchmark_sets WHERE project_id = ? AND name != ? GROUP BY name',
    projectId,
    BUILT_IN_SET,
  );
  return [
    viewOfSet(BUILT_IN_SET, builtIn.hash, outlinesIn(builtIn)),
    ...loaded.map(({ id, name, hash }) => viewOfSet(name, hash, outlinesOf(store, id))),
  ];
}

export async function deleteSet({ store }: Platform, projectId: number, name: string): Promise<void> {
  const unused = await store.write((tx) => {
    found(newestEdition(store, projectId, name), 'The set');
    const editions = 'FROM benchmark_sets WHERE project_id = ? AND name = ?';
    if (
      store.value(`SELECT 1 FROM benchmark_runs WHERE set_id IN (SELECT id ${editions})`, projectId, name)
    ) {
      throw new Refusal(409, 'Runs were scored on this set. Delete them first.');
    }
    const hashes =
      "SELECT value ->> 'hash' FROM benchmark_sets, json_each(outlines) WHERE project_id = :projectId";
    const onlyHere = store.column<string>(`${hashes} AND name = :name EXCEPT ${hashes} AND name != :name`, {
      projectId,
      name,
    });
    tx.run(`DELETE ${editions}`, projectId, name);
    tx.publish(projectId, BENCHMARKS_TOPIC);
    return onlyHere;
  });
  await store.writeEach(unused, (tx, hash) =>
    tx.run('DELETE FROM benchmark_records WHERE project_id = ? AND hash = ?', projectId, hash),
  );
}
