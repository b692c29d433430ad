import { useEffect, useState } from 'react';
import { afterPaint, useValue } from '#renderer/app/index.ts';
import { useServerAway } from '#renderer/app/api/live.ts';
import { holdMedia, isHeld, prepareCases, unshown } from '#renderer/viewers/index.ts';
import { HAND_SIZE } from '#shared/contracts/review/queues.ts';
import type { Dealer } from './dealer.ts';
import { isLoaded, placeOf } from './sitting.ts';

/**
 * Keeps the media of the hand ready. Returns whether the case on screen cannot be shown for want of
 * the server: it came up in an outage without its media, or its viewer failed in one.
 */
export function useLacksMedia(dealer: Dealer): boolean {
  const sitting = useValue(dealer.sitting);
  const isStreamDown = useServerAway();
  const isAway = useValue(dealer.error)?.status === 0 || isStreamDown;
  const { cases, onScreen } = sitting;
  const place = placeOf(sitting);
  useEffect(() => {
    const ahead = cases.slice(place).filter(isLoaded);
    const behind = cases.slice(0, place).slice(-HAND_SIZE).filter(isLoaded);
    prepareCases(ahead);
    if (!isAway) afterPaint(() => holdMedia([...ahead, ...behind.toReversed()]));
  }, [cases, place, isAway]);
  useEffect(() => () => holdMedia([]), []);

  const card = cases[place];
  const hasFailed = useValue(unshown) === onScreen && onScreen !== null;
  const [last, setLast] = useState({ card, isLacking: false });
  const wasLacking =
    last.card === card ? last.isLacking : card !== undefined && isLoaded(card) && !isHeld(card);
  const isLacking = isAway && (wasLacking || hasFailed);
  if (last.card !== card || last.isLacking !== isLacking) setLast({ card, isLacking });
  return isLacking;
}
