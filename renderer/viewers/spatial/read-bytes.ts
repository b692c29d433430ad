import { MB } from './limits.ts';
import type { Source } from './protocol.ts';

/** Reads a file, unpacked, and stops as soon as it passes the limit. */
export async function readBytes(
  { href, gzip }: Pick<Source, 'href' | 'gzip'>,
  limit: number,
): Promise<ArrayBuffer> {
  const response = await fetch(href).catch(() => {
    if (/^data:/i.test(href)) throw new Error('Its data is damaged.');
    throw new Error('The file could not be read, because Assay is not answering.');
  });
  if (!response.ok || !response.body)
    throw new Error(`The file could not be read (HTTP ${response.status}).`);

  let length = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      length += chunk.length;
      if (length > limit) output.error();
      else output.enqueue(chunk);
    },
  });
  const content = gzip ? response.body.pipeThrough(new DecompressionStream('gzip')) : response.body;
  const bytes = await new Response(content.pipeThrough(counter)).arrayBuffer().catch(() => {
    if (length > limit) {
      throw new Error(
        `The file ${gzip ? 'unpacks to' : 'is'} more than ${limit / MB} MB, too large to draw.`,
      );
    }
    throw new Error(gzip ? 'The gzip file is cut short or damaged.' : 'The file stopped loading part way.');
  });
  if (length === 0) throw new Error('The file is empty.');
  return bytes;
}
