import type { MediaFacts } from '#shared/contracts/media/media.ts';
import { readFrames } from './element.ts';

/** The first frames of the coming clips, by hash. An entry is empty while it is being read. */
let posters = new Map<string, { canvas?: HTMLCanvasElement }>();

export function preparePosters(clips: readonly MediaFacts[]): void {
  const before = posters;
  posters = new Map(clips.map((facts) => [facts.sha256, before.get(facts.sha256) ?? startReading(facts)]));
  for (const [sha256, { canvas }] of before) if (canvas && !posters.has(sha256)) canvas.width = 0;
}

function startReading(facts: MediaFacts): { canvas?: HTMLCanvasElement } {
  const poster: { canvas?: HTMLCanvasElement } = {};
  readFrames(facts, [0]).then(
    ([first]) => (poster.canvas = first?.canvas),
    // The viewer names the cause when the clip comes on screen.
    () => {},
  );
  return poster;
}

export function posterOf(sha256: string): HTMLCanvasElement | undefined {
  return posters.get(sha256)?.canvas;
}
