import { type Dispatch, useEffect, useEffectEvent, useLayoutEffect } from 'react';
import type { ViewState } from '#shared/contracts/review/views.ts';
import type { Camera } from './camera.ts';
import { savedCamera, useRestored } from './saved-view.ts';

/** The viewers on the page that have a link, each with its link. */
const followers = new Map<Dispatch<Camera | null>, string>();

function lead(link: string | undefined, camera: Camera | null): void {
  for (const [follow, theirs] of followers) if (theirs === link) follow(camera);
}

/** A camera that moves with every other of the same link. Null is a file's opening view. */
export function useCamera(
  link: string | undefined,
  restore: ViewState | undefined,
): [Camera | null, Dispatch<Camera | null>] {
  const [camera, setCamera] = useRestored(restore, savedCamera, null);

  useLayoutEffect(() => {
    if (link === undefined) return undefined;
    followers.set(setCamera, link);
    return () => void followers.delete(setCamera);
  }, [link, setCamera]);

  const share = useEffectEvent(() => lead(link, camera));
  useEffect(() => restore && share(), [restore]);

  function move(next: Camera | null): void {
    setCamera(next);
    lead(link, next);
  }

  return [camera, move];
}
