import { mediaQuota } from '#platform/media/fetcher.ts';
import { allowedHosts } from '#platform/media/hosts.ts';
import type { Platform } from '#platform/platform.ts';
import type { MediaStatus } from '#shared/contracts/media/media.ts';

const FAILURES_SHOWN = 50;

export function mediaStatusOf({ store, media, net }: Platform, projectId: number): MediaStatus {
  const totals = store.get<Pick<MediaStatus, 'ready' | 'waiting' | 'failed' | 'projectBytes'>>(
    'SELECT ready, waiting, failed, bytes AS projectBytes FROM media_totals WHERE project_id = ?',
    projectId,
  );
  return {
    ...(totals ?? { ready: 0, waiting: 0, failed: 0, projectBytes: 0 }),
    paused: media.fetcher.paused(),
    offlineForced: net.forcedOffline,
    totalBytes: media.fetcher.totalBytes(),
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
