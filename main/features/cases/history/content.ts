import type { CaseInput } from '#shared/contracts/cases/cases.ts';
import { countImages, kindOfPart, partsText } from '#shared/domain/part-kinds.ts';
import type { Part } from '#shared/domain/parts.ts';
import { badField } from '#shared/errors.ts';
import type { JsonText } from '#shared/json/text.ts';
import { LIMITS } from '#shared/limits.ts';

export interface CheckedContent {
  parts: Part[];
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
  const bytes = parts.reduce((sum, part) => sum + Buffer.byteLength(kindOfPart(part).writing(part) ?? ''), 0);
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
    kindOfPart(part)
      .urls(part)
      .map(({ url, field }) => ({
        url,
        field:
          index < images.length ? `images[${index}].${field}` : `parts[${index - images.length}].${field}`,
      })),
  );
  return { parts, text: partsText(parts), urls };
}
