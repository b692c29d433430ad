import { UPLOAD_SCHEME } from '#shared/contracts/media/media.ts';
import type { PartOf } from '#shared/domain/parts.ts';
import { badField } from '#shared/errors.ts';
import type { Net } from '../net/index.ts';
import type { Base } from '../base.ts';
import type { Reader } from '../store/reader.ts';
import type { Tx } from '../store/tx.ts';
import { findFile, type StoredFile } from './files.ts';
import { resourceUrls } from './gltf.ts';
import { allowedHosts } from './hosts.ts';

export interface Link {
  projectId: number;
  revisionId: number;
  url: string;
}

export interface NamedUrl {
  url: string;
  field: string;
}

export function uploadHash(url: string): string | null {
  return url.startsWith(UPLOAD_SCHEME) ? url.slice(UPLOAD_SCHEME.length) : null;
}

/** `copies` gives the hash of the stored copy of URLs that need no fetching. */
export function claim(
  base: Base,
  net: Net,
  tx: Tx,
  { projectId, revisionId }: Omit<Link, 'url'>,
  urls: readonly NamedUrl[],
  copies: ReadonlyMap<string, string>,
): void {
  const policy = { allow: allowedHosts(tx, projectId) };
  const named = new Set(urls.map(({ url }) => url));
  const extra = [...copies.keys()].filter((url) => !named.has(url)).map((url) => ({ url, field: 'media' }));
  for (const { url, field } of [...urls, ...extra]) {
    const link = { projectId, revisionId, url };
    const sha256 = uploadHash(url) ?? copies.get(url);
    if (sha256 === undefined) {
      const problem = net.urlProblem(url, policy);
      if (problem) throw badField(field, problem);
      enqueue(tx, link);
      continue;
    }
    const file = findFile(base, projectId, sha256);
    if (!file) throw badField(field, 'names no upload in this project. Send the file to POST /api/v1/media');
    attach(tx, link, file);
  }
  tx.publish(projectId, 'media');
}

function enqueue(tx: Tx, { projectId, revisionId, url }: Link): void {
  tx.run(
    `INSERT INTO media_links (revision_id, url, project_id, state, due_at) VALUES (?, ?, ?, 'waiting', ?)
     ON CONFLICT DO NOTHING`,
    revisionId,
    url,
    projectId,
    Date.now(),
  );
}

/** Makes a file the copy of a link, unless it has one, and queues what it names. */
export function attach(tx: Tx, link: Link, file: StoredFile): void {
  const attached = tx.run(
    `INSERT INTO media_links (revision_id, url, project_id, state, sha256)
     SELECT id, ?, project_id, 'ready', ? FROM revisions WHERE id = ?
     ON CONFLICT DO UPDATE SET state = 'ready', sha256 = excluded.sha256, error = NULL, due_at = NULL
     WHERE sha256 IS NULL`,
    link.url,
    file.sha256,
    link.revisionId,
  );
  // With no link made, the sweep decides whether anything else holds the file.
  tx.run(
    'UPDATE media SET keep_until = ? WHERE project_id = ? AND sha256 = ? AND keep_until IS NOT NULL',
    attached > 0 ? null : 0,
    link.projectId,
    file.sha256,
  );
  if (attached === 0 || file.uris.length === 0) return;
  for (const part of filePartsAt(tx, link)) {
    for (const url of resourceUrls(part, file.uris).values()) {
      if (url !== null && uploadHash(url) === null) enqueue(tx, { ...link, url });
    }
  }
}

function filePartsAt(store: Reader, { revisionId, url }: Link): PartOf<'file'>[] {
  const parts = store.column<string>(
    `SELECT part.value FROM revisions r, json_each(r.parts) part
     WHERE r.id = ? AND part.value ->> 'type' = 'file' AND part.value ->> 'url' = ?`,
    revisionId,
    url,
  );
  return parts.map((part) => JSON.parse(part) as PartOf<'file'>);
}
