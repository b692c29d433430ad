import { FieldNames } from '#features/cases/index.ts';
import type { Rubric } from '#features/rubrics/index.ts';
import type { Reader } from '#platform/store/reader.ts';
import type { Store } from '#platform/store/store.ts';
import type { Tx } from '#platform/store/tx.ts';
import type { RubricQueues } from '#shared/contracts/review/queues.ts';
import { unquoteName } from '#shared/domain/where.ts';

type Settings = Pick<RubricQueues, 'overlap' | 'shownFields'>;

export function settingsOf(reader: Reader, rubricId: number): Settings {
  const sql = 'SELECT overlap, shown_fields AS names FROM review_settings WHERE rubric_id = ?';
  const { overlap = 0, names = '[]' } = reader.get<{ overlap: number; names: string }>(sql, rubricId) ?? {};
  return { overlap, shownFields: JSON.parse(names) as string[] };
}

export function saveSettings(tx: Tx, rubric: Rubric, changes: Partial<Settings>): void {
  const { overlap, shownFields } = { ...settingsOf(tx, rubric.id), ...changes };
  const sql =
    'INSERT OR REPLACE INTO review_settings (rubric_id, project_id, overlap, shown_fields) VALUES (?, ?, ?, ?)';
  tx.run(sql, rubric.id, rubric.projectId, overlap, JSON.stringify(shownFields));
  tx.publish(rubric.projectId, 'review');
}

/** Endings are kept in full, so that no shown field comes to mean another, such as a score, later. */
export async function fullNamesOf(store: Store, rubric: Rubric, typed: readonly string[]): Promise<string[]> {
  const saved = settingsOf(store, rubric.id).shownFields;
  const names = new FieldNames(store, [rubric.id]);
  const inFull = async (name: string): Promise<string> =>
    saved.includes(name) ? name : names.resolve(name, 'fields');
  return [...new Set(await Promise.all(typed.map(unquoteName).map(inFull)))];
}
