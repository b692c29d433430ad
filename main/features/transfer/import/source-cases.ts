// A rule holds the ids of the cases that it came from. While such a case is not here, because its
// import is under way or was undone, `awaited_cases` says which case the id stands for.
import type { Reader } from '#platform/store/reader.ts';
import type { Store } from '#platform/store/store.ts';
import type { Tx } from '#platform/store/tx.ts';
import { type CaseRecord, findCase } from '#features/cases/index.ts';
import { replaceSourceCases } from '#features/rubrics/index.ts';

const SOURCES = `
  SELECT DISTINCT source.value AS id
  FROM rubrics r JOIN rubric_versions v ON v.rubric_id = r.id,
    json_each(v.rules) rule, json_each(rule.value, '$.fromCases') source
  WHERE r.project_id = ?`;
const ARRIVED = `
  SELECT a.stand_in AS standIn, c.id FROM awaited_cases a
  CROSS JOIN cases c ON c.project_id = a.project_id AND c.external_id = a.external_id WHERE a.project_id = ?`;

/** The id that a rule should hold for this case. One that is yet to come gets a number that no case has. */
export function sourceIdFor(tx: Tx, projectId: number, externalId: string): number {
  const known =
    findCase(tx, projectId, externalId)?.id ??
    tx.value<number>(
      'SELECT stand_in FROM awaited_cases WHERE project_id = ? AND external_id = ?',
      projectId,
      externalId,
    );
  if (known !== undefined) return known;
  const lowest = tx.value<number | null>('SELECT min(stand_in) FROM awaited_cases') ?? 0;
  return awaitCase(tx, { id: Math.min(lowest, 0) - 1, projectId, externalId });
}

export function awaitCase(
  tx: Tx,
  { id, projectId, externalId }: Pick<CaseRecord, 'id' | 'projectId' | 'externalId'>,
): number {
  return tx.insert('INSERT INTO awaited_cases VALUES (?, ?, ?)', id, projectId, externalId);
}

/** The ids of the cases that any of a project's rules came from. */
export async function sourceCaseIds(store: Store, projectId: number): Promise<Set<number>> {
  const rows = await store.read<{ id: number }>({ sql: SOURCES, values: [projectId] });
  return new Set(rows.map(({ id }) => id));
}

/** Looked up one by one, so that a version saved meanwhile is among them. */
function* versionIds(reader: Reader, projectId: number): Generator<number> {
  const next = 'SELECT id FROM rubric_versions WHERE project_id = ? AND id > ? ORDER BY id LIMIT 1';
  for (let id = reader.value<number>(next, projectId, 0); id; id = reader.value<number>(next, projectId, id))
    yield id;
}

/** Points rules at those of their awaited cases that are here by now. */
export async function linkArrivedCases(store: Store, projectId: number): Promise<void> {
  const arrived = await store.read<{ standIn: number; id: number }>({ sql: ARRIVED, values: [projectId] });
  if (arrived.length === 0) return;
  const newIds = new Map(arrived.map(({ standIn, id }) => [standIn, id]));
  await store.writeEach(versionIds(store, projectId), (tx, id) => replaceSourceCases(tx, id, newIds));
  await store.writeEach(newIds.keys(), (tx, standIn) =>
    tx.run('DELETE FROM awaited_cases WHERE stand_in = ?', standIn),
  );
}
