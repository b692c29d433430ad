import { readFile } from 'node:fs/promises';
import { found, Refusal } from '#shared/errors.ts';
import type { Net } from '../net/index.ts';
import type { Base } from '../base.ts';
import { Fetcher, type Pause } from './fetcher.ts';
import { findFile, type MediaSource, putFile, type PutOptions, type StoredFile } from './files.ts';
import { claim, type Link, type NamedUrl, uploadHash } from './links.ts';
import { pictureFor } from './pictures.ts';
import { FetchQueue } from './queue.ts';
import { sweep } from './sweep.ts';
import type { Tx } from '../store/tx.ts';

export type { StoredFile } from './files.ts';

export interface JudgeImage {
  mediaType: 'image/png' | 'image/jpeg';
  bytes: Buffer;
  /** Of the stored copy that it was made from. */
  sha256: string;
}

/** Files by their SHA-256, held by projects. Failures are Refusals that name the cause. */
export interface MediaStore {
  /** Stores content durably. It goes after 30 days if no revision has named it by then. */
  put(projectId: number, source: MediaSource, options?: PutOptions): Promise<StoredFile>;
  find(projectId: number, sha256: string): StoredFile | undefined;
  /**
   * Ties these URLs to a revision, and queues the remote ones for fetching.
   * Refuses, naming the field, a URL that the project may not use.
   */
  claim(tx: Tx, projectId: number, revisionId: number, urls: readonly NamedUrl[]): void;
  /** A revision claimed during `work` takes these stored copies, by URL and hash. */
  usingCopies<Result>(copies: ReadonlyMap<string, string>, work: () => Result): Result;
  /** Every URL of a revision, with those that its glTF files name. A null hash means no copy yet. */
  copiesOf(projectId: number, revisionId: number): { url: string; sha256: string | null }[];
  /** The stored copy of a revision's URL, fetched now if need be. An upload needs no revision. */
  resolve(projectId: number, revisionId: number | null, url: string): Promise<StoredFile>;
  /** The stored copy as a PNG or JPEG that every model endpoint takes. */
  forJudge(projectId: number, revisionId: number | null, url: string): Promise<JudgeImage>;
  /** Moves these revisions to the front of the background queue. */
  fetchFirst(revisionIds: readonly number[]): void;
  /** Starts the background fetches that are due. */
  fetchDue(signal: AbortSignal): void;
  isFetchingFor(revisionId: number): boolean;
  paused(): Pause | null;
  totalBytes(): number;
  /** Removes the files that nothing holds any more. The server also does so by itself. */
  sweep(signal?: AbortSignal): Promise<void>;
  close(): Promise<void>;
}

interface LinkState {
  sha256: string | null;
  error: string | null;
  dueAt: number | null;
}

export function createMediaStore(base: Base, net: Net): MediaStore {
  const { store } = base;
  const fetcher = new Fetcher(base, net);
  const queue = new FetchQueue(store, fetcher);
  let givenCopies: ReadonlyMap<string, string> = new Map();

  function stateOf({ projectId, revisionId, url }: Link): LinkState {
    const state = store.get<LinkState>(
      'SELECT sha256, error, due_at AS dueAt FROM media_links WHERE revision_id = ? AND url = ? AND project_id = ?',
      revisionId,
      url,
      projectId,
    );
    return found(state, 'The file');
  }

  async function copyHash(link: Link): Promise<string> {
    const { dueAt } = stateOf(link);
    if (dueAt !== null && dueAt <= Date.now()) await fetcher.fetch(link);
    const { sha256, error } = stateOf(link);
    if (sha256 === null) throw new Refusal(424, error ?? 'The file has not been fetched yet');
    return sha256;
  }

  async function resolve(projectId: number, revisionId: number | null, url: string): Promise<StoredFile> {
    const sha256 = uploadHash(url) ?? (await copyHash({ projectId, revisionId: revisionId ?? 0, url }));
    return found(findFile(base, projectId, sha256), 'The file');
  }

  return {
    put: (projectId, source, options) => putFile(base, projectId, source, options),
    find: (projectId, sha256) => findFile(base, projectId, sha256),
    claim: (tx, projectId, revisionId, urls) =>
      claim(base, net, tx, { projectId, revisionId }, urls, givenCopies),
    usingCopies(copies, work) {
      givenCopies = copies;
      try {
        return work();
      } finally {
        givenCopies = new Map();
      }
    },
    copiesOf: (projectId, revisionId) =>
      store.all(
        'SELECT url, sha256 FROM media_links WHERE revision_id = ? AND project_id = ?',
        revisionId,
        projectId,
      ),
    resolve,
    async forJudge(projectId, revisionId, url) {
      const file = await resolve(projectId, revisionId, url);
      const bytes = await readFile(await pictureFor(base.folder, file, 'judge'));
      return { mediaType: bytes[0] === 0xff ? 'image/jpeg' : 'image/png', bytes, sha256: file.sha256 };
    },
    fetchFirst: (revisionIds) => queue.fetchFirst(revisionIds),
    fetchDue: (signal) => queue.fill(signal),
    isFetchingFor: (revisionId) => fetcher.isFetchingFor(revisionId),
    paused: () => fetcher.paused(),
    totalBytes: () => fetcher.totalBytes(),
    sweep: (signal) => sweep(base, signal),
    close: () => fetcher.close(),
  };
}
