import type { CaseInput } from '#shared/contracts/cases/cases.ts';
import { countImages, type Part, urlsOf } from '#shared/domain/parts.ts';
import { badField } from '#shared/errors.ts';
import { arrayText, type JsonText, objectText } from '#shared/json/text.ts';
import { LIMITS } from '#shared/limits.ts';

export interface CheckedContent {
  /** The parts as stored. Equal parts give equal text. */
  text: JsonText;
  urls: { url: string; field: string }[];
}

/** Joins the older `images` field to the parts, and holds the whole to the limits of a case. */
export function checkContent(input: Pick<CaseInput, 'parts' | 'images' | 'context'>): CheckedContent {
  const images = (input.images ?? []).map(({ role, url }): Part => ({ type: 'image', role, url }));
  const parts = [...images, ...(input.parts ?? [])];
  if (parts.length === 0) throw badField('parts', 'must have at least one part');
  if (parts.length > LIMITS.parts)
    throw badField('parts', `and images together must have at most ${LIMITS.parts} items`);
  if (countImages(parts) > LIMITS.images) {
    throw badField('parts', `must have at most ${LIMITS.images} images in all, counting video frames`);
  }
  const bytes = parts.reduce((sum, part) => sum + readableBytes(part), 0);
  if (bytes > LIMITS.caseBytes) {
    throw badField(
      'parts',
      `hold ${bytes} bytes of text and JSON, over the limit of ${LIMITS.caseBytes} (96 KB)`,
    );
  }
  if (input.context && Buffer.byteLength(input.context) > LIMITS.contextBytes) {
    throw badField('context', `must be at most ${LIMITS.contextBytes} bytes`);
  }
  const urls = parts.flatMap((part, index) =>
    urlsOf(part).map(({ url, field }) => ({
      url,
      field: index < images.length ? `images[${index}].${field}` : `parts[${index - images.length}].${field}`,
    })),
  );
  return { text: arrayText(parts.map(partText)), urls };
}

function readableBytes(part: Part): number {
  if (part.type === 'text') return Buffer.byteLength(part.text);
  return part.type === 'json' ? Buffer.byteLength(part.data) : 0;
}

function partText(part: Part): string {
  const { type, role } = part;
  switch (type) {
    case 'text':
      return JSON.stringify({ type, role, text: part.text.toWellFormed() });
    case 'json':
      return objectText({ type, role }, { data: part.data });
    case 'image':
      return JSON.stringify({ type, role, url: part.url });
    case 'video':
      return JSON.stringify({ type, role, url: part.url, frames: part.frames ?? [] });
    case 'file': {
      const resources =
        part.resources &&
        Object.fromEntries(Object.entries(part.resources).sort(([a], [b]) => (a < b ? -1 : 1)));
      return JSON.stringify({
        type,
        role,
        url: part.url,
        mediaType: part.mediaType ?? undefined,
        name: part.name ?? undefined,
        resources: resources ?? undefined,
      });
    }
  }
}
