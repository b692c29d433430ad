import type { Store } from '#platform/store/store.ts';
import { findCase } from '#features/cases/index.ts';
import type { Rule } from '#features/rubrics/index.ts';
import type { Pace } from './pace.ts';
import type { ImportRecord } from './records.ts';

/** Inside a write: notes the external ids of the cases that each rule of a version came from. */
export function noteOrigins(
  store: Store,
  { id, projectId }: ImportRecord,
  versionId: number,
  fromCases: string[][],
): void {
  if (fromCases.every((externalIds) => externalIds.length === 0)) return;
  store.run(
    'INSERT INTO import_origins (version_id, project_id, import_id, from_cases) VALUES (?, ?, ?, ?)',
    versionId,
    projectId,
    id,
    JSON.stringify(fromCases),
  );
}

/** Points the noted rules at those of their cases that are in by now. */
export function linkRulesToCases(store: Store, { id, projectId }: ImportRecord, pace: Pace): Promise<void> {
  const idsOf = (externalIds: string[]): number[] =>
    externalIds.flatMap((externalId) => findCase(store, projectId, externalId)?.id ?? []);
  const versionIds = store.column<number>('SELECT version_id FROM import_origins WHERE import_id = ?', id);
  return pace.writeAll(versionIds, (versionId) => {
    const row = store.get<{ rules: string; fromCases: string }>(
      `SELECT rules, from_cases AS fromCases FROM import_origins JOIN rubric_versions ON id = version_id
       WHERE version_id = ?`,
      versionId,
    )!;
    const fromCases = JSON.parse(row.fromCases) as string[][];
    const linked = (JSON.parse(row.rules) as Rule[]).map((rule, index) =>
      fromCases[index]?.length ? { ...rule, fromCases: idsOf(fromCases[index]) } : rule,
    );
    store.run('UPDATE rubric_versions SET rules = ? WHERE id = ?', JSON.stringify(linked), versionId);
  });
}

/** Inside a write. */
export function forgetOrigins(store: Store, importId: number): void {
  store.run('DELETE FROM import_origins WHERE import_id = ?', importId);
}
