import { buffer } from 'node:stream/consumers';
import { allowedHosts } from '#platform/media/hosts.ts';
import { uploadHash } from '#platform/media/links.ts';
import { judgeJpegOf } from '#platform/media/pictures.ts';
import type { Content } from '#platform/models/index.ts';
import type { Platform } from '#platform/platform.ts';
import type { AskedImage } from '#shared/contracts/questions/questions.ts';
import type { Part } from '#shared/domain/parts.ts';
import { badField, Refusal } from '#shared/errors.ts';
import { LIMITS } from '#shared/limits.ts';
import { messageContent } from '#features/judge/index.ts';

// An image that is sent or linked stays in memory, since a project may keep no content of its calls.

const DATA_URL = /^data:[^,]*;base64,/i;

interface LoadedImage {
  role: string;
  mediaType: string;
  bytes: Buffer;
}

/** The state and its images as a message. Refuses an image that cannot be shown, by its place in the request. */
export async function materialOf(
  platform: Platform,
  projectId: number,
  state: string,
  images: readonly AskedImage[],
  signal: AbortSignal,
): Promise<Content[]> {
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
  const loaded = await Promise.all(images.map(load));
  const parts: Part[] = loaded.map(({ role }, index) => ({ type: 'image', role, url: String(index) }));
  return messageContent(
    [{ type: 'text', role: 'state', text: state }, ...parts],
    (url) => loaded[Number(url)]!,
  );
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
