import { EVERY_TOPIC, followEvents } from '#shared/contracts/workstation/events.ts';
import { createValue, useValue } from '../value.ts';
import { refreshTopics } from './cache.ts';
import { urlOf } from './client.ts';

const RETRY_MS = 1000;

const isAway = createValue(false);

export function useServerAway(): boolean {
  return useValue(isAway);
}

/** Keeps the page's data fresh until the returned function is called. */
export function followChanges(projectId: number | null): () => void {
  let stream: EventSource | undefined;
  let retry: number | undefined;

  function disconnect(): void {
    clearTimeout(retry);
    stream?.close();
  }

  function connect(): void {
    disconnect();
    // A browser allows six connections to a server, which idle tabs would use up.
    if (document.hidden) return;
    let hasOpened = false;
    stream = new EventSource(urlOf(followEvents, { projectId }));
    stream.addEventListener('open', () => {
      hasOpened = true;
      isAway.set(false);
      refreshTopics([EVERY_TOPIC]);
    });
    stream.addEventListener('message', (event) =>
      refreshTopics(JSON.parse(event.data as string) as string[]),
    );
    stream.addEventListener('error', () => {
      disconnect();
      if (!hasOpened) isAway.set(true);
      // The stream does not say why it ended. The sign-in or the project may be gone.
      refreshTopics(['projects']);
      retry = setTimeout(connect, RETRY_MS);
    });
  }

  connect();
  document.addEventListener('visibilitychange', connect);
  return () => {
    document.removeEventListener('visibilitychange', connect);
    disconnect();
    isAway.set(false);
  };
}
