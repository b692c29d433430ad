import type { Store } from '../store/store.ts';
import type { Tx } from '../store/tx.ts';

/** Queues again what failed, in one revision or in the whole project. */
export async function retryFailed(store: Store, projectId: number, revisionId?: number): Promise<void> {
  const sql = "SELECT DISTINCT revision_id FROM media_links WHERE project_id = ? AND state = 'failed'";
  const revisionIds = revisionId
    ? [revisionId]
    : await store.read<number>({ sql, values: [projectId], isColumn: true });
  function retry(tx: Tx, id: number): void {
    tx.run(
      `UPDATE media_links SET state = 'waiting', error = NULL, attempts = 0, due_at = ?
       WHERE revision_id = ? AND project_id = ? AND state = 'failed'`,
      Date.now(),
      id,
      projectId,
    );
    tx.publish(projectId, 'media');
  }
  await store.writeEach(revisionIds, retry);
}
