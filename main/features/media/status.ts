import { mediaQuota } from '#platform/media/fetcher.ts';
import { allowedHosts } from '#platform/media/links.ts';
import { allowedPlace } from '#platform/net/index.ts';
import type { Platform } from '#platform/platform.ts';
import type { MediaStatus } from '#shared/contracts/media/media.ts';
import { badField, found } from '#shared/errors.ts';

const FAILURES_SHOWN = 50;
const RETRY_BATCH = 500;

export function mediaStatusOf({ store, media, net }: Platform, projectId: number): MediaStatus {
  const totals = store.get<Pick<MediaStatus, 'ready' | 'waiting' | 'failed' | 'projectBytes'>>(
    'SELECT ready, waiting, failed, bytes AS projectBytes FROM media_totals WHERE project_id = ?',
    projectId,
  );
  return {
    ...(totals ?? { ready: 0, waiting: 0, failed: 0, projectBytes: 0 }),
    paused: media.paused(),
    offlineForced: net.forcedOffline,
    totalBytes: media.totalBytes(),
    quotaBytes: mediaQuota.read(store),
    allowedHosts: allowedHosts(store, projectId),
    failures: store.all(
      `SELECT l.revision_id AS revisionId, c.external_id AS externalId, l.url, l.error
       FROM media_links l JOIN revisions r ON r.id = l.revision_id JOIN cases c ON c.id = r.case_id
       WHERE l.project_id = ? AND l.state = 'failed' ORDER BY l.revision_id DESC LIMIT ?`,
      projectId,
      FAILURES_SHOWN,
    ),
  };
}

/** Queues again what failed, in one revision or in the whole project. */
export async function retryFailed(
  { store, events }: Platform,
  projectId: number,
  revisionId?: number,
): Promise<void> {
  const last = revisionId ?? Number.MAX_SAFE_INTEGER;
  let after = (revisionId ?? 1) - 1;
  while (after < last) {
    after = await store.write((tx) => {
      const through = store.value<number>(
        `SELECT revision_id FROM media_links WHERE project_id = ? AND state = 'failed' AND revision_id > ?
         ORDER BY revision_id LIMIT 1 OFFSET ?`,
        projectId,
        after,
        RETRY_BATCH,
      );
      const end = Math.min(through ?? last, last);
      tx.run(
        `UPDATE media_links SET state = 'waiting', error = NULL, attempts = 0, due_at = ?
         WHERE project_id = ? AND state = 'failed' AND revision_id > ? AND revision_id <= ?`,
        Date.now(),
        projectId,
        after,
        end,
      );
      tx.publish(projectId, 'media');
      return end;
    });
  }
}

/** Inside a write. */
export function saveAllowedHosts(
  { store, events }: Platform,
  projectId: number,
  hosts: readonly string[],
): void {
  found(store.value('SELECT id FROM projects WHERE id = ?', projectId), 'The project');
  store.run('DELETE FROM media_hosts WHERE project_id = ?', projectId);
  hosts.forEach((entry, index) => {
    const host = allowedPlace(entry);
    if (!host) throw badField(`hosts[${index}]`, 'must be a host such as nas.local or 10.0.0.5:9000');
    store.run('INSERT OR IGNORE INTO media_hosts (project_id, host) VALUES (?, ?)', projectId, host);
  });
  events.publish(projectId, 'media');
}
