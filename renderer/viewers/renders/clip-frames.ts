import type { MediaFacts } from '#shared/contracts/media/media.ts';
import { readFrames } from '../video/element.ts';

/** Frames from the middles of equal stretches of a clip, each named by its time. */
export async function clipFrames(facts: MediaFacts, count: number): Promise<{ name: string; image: Blob }[]> {
  const shares = Array.from({ length: count }, (_, place) => (place + 0.5) / count);
  return Promise.all(
    (await readFrames(facts, shares)).map(async ({ seconds, canvas }) => ({
      name: `${Math.round(seconds * 1000)}ms`,
      image: (await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve, 'image/jpeg', 0.9)))!,
    })),
  );
}
