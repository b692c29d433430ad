import { buffer } from 'node:stream/consumers';
import { allowedHosts, uploadHash } from '#platform/media/links.ts';
import type { Platform } from '#platform/platform.ts';
import type { AskedImage } from '#shared/contracts/questions/questions.ts';
import { badField, Refusal } from '#shared/errors.ts';
import { LIMITS } from '#shared/limits.ts';

// An image that is sent or linked stays in memory, since a project may keep no content of its calls.

const DATA_URL = /^data:[^,]*;base64,/i;
const LONGEST_SIDE = 1568;
const MOST_PIXELS = 100_000_000;
const PATIENCE_SECONDS = 30;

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
      return { role, mediaType: 'image/jpeg', bytes: await asJpeg(bytes) };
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

async function asJpeg(bytes: Buffer): Promise<Buffer> {
  const { default: sharp } = await import('sharp');
  try {
    return await sharp(bytes, { limitInputPixels: MOST_PIXELS, autoOrient: true })
      .timeout({ seconds: PATIENCE_SECONDS })
      .resize(LONGEST_SIDE, LONGEST_SIDE, { fit: 'inside', withoutEnlargement: true })
      .flatten({ background: 'white' })
      .jpeg({ quality: 90, chromaSubsampling: '4:4:4' })
      .toBuffer();
  } catch {
    throw new Refusal(422, 'It is not an image, is damaged, or has over 100 million pixels');
  }
}
