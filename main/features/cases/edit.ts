import type { Platform } from '#platform/platform.ts';
import { countImages, type PartOf } from '#shared/domain/parts.ts';
import { badField, found } from '#shared/errors.ts';
import { LIMITS } from '#shared/limits.ts';
import { leaveBucket } from './buckets.ts';
import { type CaseRecord, readRevision } from './records.ts';
import { removeFromIndex } from './search/indexing.ts';

/** Inside a write: replaces the pictures made for the judge. The revision and its labels stay. */
export function setRenders(
  platform: Platform,
  projectId: number,
  revisionId: number,
  renders: readonly PartOf<'image'>[],
): void {
  const { parts } = found(readRevision(platform.store, projectId, revisionId), 'The case');
  const room = LIMITS.images - countImages(parts);
  if (renders.length > room)
    throw badField('renders', `must have at most ${room} items, since a case holds ${LIMITS.images} images`);
  platform.media.claim(
    platform.store,
    projectId,
    revisionId,
    renders.map(({ url }, index) => ({ url, field: `renders[${index}].url` })),
  );
  platform.store.run('UPDATE revisions SET renders = ? WHERE id = ?', JSON.stringify(renders), revisionId);
  platform.events.publish(projectId, 'cases');
}

/** Inside a write: removes cases, their search entries and, by cascade, every row that names them. */
export function removeCases({ store, events }: Platform, records: readonly CaseRecord[]): void {
  const ids = records.map((record) => record.id);
  for (const id of ids) removeFromIndex(store, id);
  store.run('DELETE FROM cases WHERE id IN (SELECT value FROM json_each(?))', JSON.stringify(ids));
  for (const record of records) {
    leaveBucket(store, record.bucketId);
    events.publish(record.projectId, 'cases');
  }
}
