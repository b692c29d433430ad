import { buffer } from 'node:stream/consumers';
import { allowedHosts } from '#platform/media/hosts.ts';
import { uploadHash } from '#platform/media/links.ts';
import { judgeJpegOf } from '#platform/media/pictures.ts';
import type { Platform } from '#platform/platform.ts';
import type { AskedImage } from '#shared/contracts/questions/questions.ts';
import { badField, Refusal } from '#shared/errors.ts';
import { LIMITS } from '#shared/limits.ts';

// An image that is sent or linked stays in memory, since a project may keep no content of its calls.

const DATA_URL = /^data:[^,]*;base64,/i;

export interface LoadedImage {
  role: string;
  mediaType: string;
  bytes: Buffer;
}

/** Refuses an image that cannot be shown to a model, by its place in the request. */
export function loadImages(
  platform: Platform,
  projectId: number,
  images: readonly AskedImage[],
  signal: AbortSignal,
): Promise<LoadedImage[]> {
  async function load(image: AskedImage, index: number): Promise<LoadedImage> {
    const { url, role = 'image' } = typeof image === 'string' ? { url: image } : image;
    try {
      if (uploadHash(url)) return { role, ...(await platform.media.forJudge(projectId, null, url)) };
      const bytes = decodeDataUrl(url) ?? (await download(platform, projectId, url, signal));
      return { role, mediaType: 'image/jpeg', bytes: await judgeJpegOf(bytes) };
    } catch (error) {
      signal.throwIfAborted();
      throw error instanceof Refusal
        ? badField(`images[${index}]`, `cannot be used. ${error.message}`)
        : error;
    }
  }
  return Promise.all(images.map(load));
}

function decodeDataUrl(url: string): Buffer | undefined {
  const [prefix] = DATA_URL.exec(url) ?? [];
  return prefix ? Buffer.from(url.slice(prefix.length), 'base64') : undefined;
}

async function download(
  { store, net }: Platform,
  projectId: number,
  url: string,
  signal: AbortSignal,
): Promise<Buffer> {
  const policy = { allow: allowedHosts(store, projectId) };
  const response = await net.request(url, { policy, signal, maxBytes: LIMITS.fetchedMediaBytes });
  if (response.status === 200) return buffer(response.body);
  response.body.destroy();
  throw new Refusal(502, `${response.url.host} answered ${response.status}`);
}
