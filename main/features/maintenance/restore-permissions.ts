import type { Reader } from '#platform/store/reader.ts';
import type { Tx } from '#platform/store/tx.ts';

type Row = Record<string, unknown>;

/**
 * Leaves accounts, and what people and projects are allowed, as they are in the database being
 * replaced. Going back would revive a leaked password, or a right that was taken away.
 */
export function keepPermissions(restored: Tx, replaced: Reader): void {
  // Another workstation's backup uses the same ids for other people and projects.
  function idsInBoth(select: string): string {
    const isRestored = (row: Row): unknown =>
      restored.get(`SELECT 1 FROM (${select}) WHERE id = :id AND created_at = :created_at`, row);
    const rows = replaced.all<Row>(select).filter(isRestored);
    return rows.map(({ id }) => id).join();
  }
  const people = idsInBoth('SELECT * FROM people');
  const projects = idsInBoth('SELECT * FROM projects WHERE deleted_at IS NULL');
  if (!people && !projects) return;

  for (const person of replaced.all<Row>(`SELECT * FROM people WHERE id IN (${people})`)) {
    keepAccount(restored, person);
  }
  const keptRows = {
    members: `person_id IN (${people}) AND project_id IN (${projects})`,
    url_checkers: `person_id IN (${people})`,
    media_hosts: `project_id IN (${projects})`,
    settings: "name IN ('openid client', 'work offline')",
  };
  for (const [table, condition] of Object.entries(keptRows)) {
    // Either database may be of an earlier format.
    if (![restored, replaced].every((store) => hasTable(store, table))) continue;
    restored.run(`DELETE FROM ${table} WHERE ${condition}`);
    for (const row of replaced.all<Row>(`SELECT * FROM ${table} WHERE ${condition}`)) {
      const values = Object.values(row);
      restored.run(`INSERT INTO ${table} VALUES (${values.map(() => '?').join()})`, ...values);
    }
  }
}

function keepAccount(restored: Tx, person: Row): void {
  restored.run(
    `UPDATE people SET password_hash = :password_hash, identity = NULL, joined_at = :joined_at,
       removed_at = :removed_at WHERE id = :id`,
    person,
  );
  // Each of these is unique, and in the backup may be someone else's.
  for (const column of ['name', 'email', 'identity']) {
    restored.run(`UPDATE OR IGNORE people SET ${column} = :${column} WHERE id = :id`, person);
  }
}

function hasTable(store: Reader, name: string): boolean {
  return store.value('SELECT 1 FROM sqlite_schema WHERE name = ?', name) !== undefined;
}
