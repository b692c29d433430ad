import type { Reader } from '#platform/store/reader.ts';
import { setting } from '#platform/store/settings.ts';
import type { Tx } from '#platform/store/tx.ts';

/** When each key was revoked, by its hash. */
type Revocations = Record<string, number>;

/** Outlives the keys' own rows, which go with their project or with a restore. */
const remembered = setting<Revocations>('revoked keys', {});

export function revocationsIn(store: Reader): Revocations {
  const rows = store.all<{ hash: string; revokedAt: number }>(
    `SELECT k.hash, k.revoked_at AS revokedAt FROM api_keys k JOIN projects p ON p.id = k.project_id
     WHERE k.revoked_at IS NOT NULL AND p.deleted_at IS NULL`,
  );
  return { ...remembered.read(store), ...Object.fromEntries(rows.map((row) => [row.hash, row.revokedAt])) };
}

/** Revokes any of these keys that is here, or that a restore brings back. */
export function keepRevoked(tx: Tx, revocations: Revocations): void {
  for (const [hash, revokedAt] of Object.entries(revocations)) {
    tx.run('UPDATE api_keys SET revoked_at = ? WHERE hash = ? AND revoked_at IS NULL', revokedAt, hash);
  }
  remembered.save(tx, { ...remembered.read(tx), ...revocations });
}
