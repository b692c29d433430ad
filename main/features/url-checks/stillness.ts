import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import type { Observed } from './observe.ts';

export const TEXT_LENGTH = 20_000;
const QUIET_MS = 500;
/** A page with no text may be an app that is still starting. */
const BLANK_QUIET_MS = 3000;
const POLL_MS = 100;

export interface Look {
  text: string;
  textLength: number;
  height: number;
  isLoaded: boolean;
}

const LOOK = `(() => {
  const text = document.body?.innerText ?? '';
  const height = document.documentElement?.scrollHeight ?? 0;
  return { text: text.slice(0, ${TEXT_LENGTH}), textLength: text.length, height, isLoaded: document.readyState === 'complete' };
})()`;

function unrestOf(sinceGrowthMs: number, sinceChangeMs: number): string {
  if (sinceGrowthMs < 2 * QUIET_MS) return 'kept growing';
  return sinceChangeMs < 2 * QUIET_MS ? 'kept changing' : 'kept loading';
}

/** Waits until the page's requests, text and height have been still for a moment, or time is up. */
export async function waitUntilStill(
  page: Page,
  seen: Observed,
  patienceMs: number,
  signal: AbortSignal,
): Promise<Look> {
  const start = performance.now();
  let last: Look | undefined;
  let changedAt = start;
  let grewAt = 0;
  for (;;) {
    // A look fails when the page navigates under it.
    const look = await page.evaluate<Look>(LOOK).catch(() => undefined);
    const now = performance.now();
    if (JSON.stringify(look) !== JSON.stringify(last)) changedAt = now;
    if (look && last && look.height > last.height) grewAt = now;
    last = look;
    const quietMs = now - Math.max(changedAt, seen.lastRequestAt);
    const neededMs = look?.textLength ? QUIET_MS : BLANK_QUIET_MS;
    if (look?.isLoaded && seen.inFlight.size === 0 && quietMs >= neededMs) return look;
    if (look && now - start > patienceMs) {
      const cause = unrestOf(now - grewAt, now - changedAt);
      seen.notes.push(
        `The page ${cause}, so it was captured as it stood after ${patienceMs / 1000} seconds.`,
      );
      return look;
    }
    await sleep(POLL_MS, undefined, { signal });
  }
}
