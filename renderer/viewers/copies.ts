import { type UseQueryOptions, useQuery } from '@tanstack/react-query';
import pLimit from 'p-limit';
import { call, currentProjectId, queryClient, urlOf } from '#renderer/app/index.ts';
import {
  describeMedia,
  type ImageSize,
  type MediaFacts,
  readMedia,
  UPLOAD_SCHEME,
} from '#shared/contracts/media/media.ts';
import { messageOf } from '#shared/errors.ts';

const POLL_MS = 150;
const RECHECK_MS = 5000;
const KEPT_MS = 30_000;

/** What is known of a URL's stored copy. `error` says why it cannot be shown. */
export interface Copy {
  facts?: MediaFacts;
  error?: string;
}

// Leaves the browser's other connections free for labels and the queue.
const inTurn = pLimit(3);

async function describe(query: { url: string; revision?: number }, signal: AbortSignal): Promise<Copy> {
  try {
    for (;;) {
      const { facts } = await inTurn(() => call(describeMedia, { query, signal }));
      if (facts) return { facts, error: facts.problem ?? undefined };
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
  } catch (error) {
    signal.throwIfAborted();
    return { error: messageOf(error) };
  }
}

/** A file that could not be fetched may arrive later. */
function isSettled(copy: Copy | undefined): boolean {
  return copy?.facts?.resources.every(({ sha256 }) => sha256 !== null) ?? false;
}

export function copyQuery(revision: number | undefined, url: string): UseQueryOptions<Copy> {
  return {
    queryKey: ['copy', currentProjectId(), revision, url],
    queryFn: ({ signal }) => describe({ url, revision }, signal),
    meta: { live: false },
    gcTime: KEPT_MS,
    staleTime: ({ state }) => (isSettled(state.data) ? Infinity : 0),
    refetchInterval: ({ state }) => !isSettled(state.data) && RECHECK_MS,
  };
}

export function useCopy(revision: number | undefined, url: string): Copy {
  return useQuery(copyQuery(revision, url)).data ?? {};
}

export function loadCopy(revision: number, url: string): Promise<Copy> {
  return queryClient
    .fetchQuery(copyQuery(revision, url))
    .catch((error: unknown) => ({ error: messageOf(error) }));
}

export function forgetCopies(revision: number): Promise<void> {
  return queryClient.resetQueries({ queryKey: ['copy', currentProjectId(), revision] });
}

/** By hash, so that the browser keeps one copy however many cases name it. */
export function hrefOf(sha256: string, options: { size?: ImageSize; download?: string } = {}): string {
  return urlOf(readMedia, { query: { url: UPLOAD_SCHEME + sha256, ...options } });
}

/** An element that fails to load is told no reason, so this asks the server for it. */
export async function causeOfFailure(href: string): Promise<string> {
  try {
    const response = await fetch(href, { headers: { range: 'bytes=0-0' } });
    return response.ok
      ? 'This browser cannot draw the image'
      : ((await response.json()) as { error: string }).error;
  } catch {
    return 'Assay cannot be reached. Check that it is running';
  }
}
