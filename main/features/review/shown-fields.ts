import { FieldNames } from '#features/cases/index.ts';
import type { Rubric } from '#features/rubrics/index.ts';
import type { Reader } from '#platform/store/reader.ts';
import type { Store } from '#platform/store/store.ts';
import type { Tx } from '#platform/store/tx.ts';
import { unquoteName } from '#shared/domain/where.ts';

/** The fields that reviewers see while a blind queue folds the context. */
export function shownFieldsOf(reader: Reader, rubricId: number): string[] {
  const names = reader.value<string>(
    'SELECT shown_fields FROM review_settings WHERE rubric_id = ?',
    rubricId,
  );
  return JSON.parse(names ?? '[]') as string[];
}

/** Endings are kept in full, so that none comes to mean another field, such as a score, later. */
export async function fullNamesOf(store: Store, rubric: Rubric, typed: readonly string[]): Promise<string[]> {
  const saved = shownFieldsOf(store, rubric.id);
  const names = new FieldNames(store, [rubric.id]);
  const inFull = async (name: string): Promise<string> =>
    saved.includes(name) ? name : names.resolve(name, 'fields');
  return [...new Set(await Promise.all(typed.map(unquoteName).map(inFull)))];
}

export function saveShownFields(tx: Tx, rubric: Rubric, names: readonly string[]): void {
  tx.run(
    `INSERT INTO review_settings (rubric_id, project_id, overlap, shown_fields) VALUES (?, ?, 0, ?)
     ON CONFLICT DO UPDATE SET shown_fields = excluded.shown_fields`,
    rubric.id,
    rubric.projectId,
    JSON.stringify(names),
  );
  tx.publish(rubric.projectId, 'review');
}
