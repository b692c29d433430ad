import { type JsonText, parseJson, stringifyJson, wordsOfJson } from '../json/text.ts';
import type { Part, PartOf } from './parts.ts';

/** What Assay needs to know of one type of part. */
interface PartKind<Each extends Part> {
  /** The part as it is stored. Equal parts must give equal JSON, so the order of its keys is fixed. */
  stored(part: Each): Each;
  /** What counts towards a case's limit on text and JSON. */
  content(part: Each): string;
  /** What a search finds in it. */
  words(part: Each): string;
  /** How many pictures the judge would look at. */
  images(part: Each): number;
  /** Each URL, with its path inside the part. */
  urls(part: Each): { url: string; field: string }[];
  /** What its fields are read from: a cell's text, or JSON. */
  fields(part: Each): { cell: string } | { json: JsonText } | null;
}

const WITHOUT_MEDIA = { images: () => 0, urls: () => [] };
const WITHOUT_TEXT = { content: () => '', words: () => '', fields: () => null };

const PART_KINDS: { [Type in Part['type']]: PartKind<PartOf<Type>> } = {
  text: {
    ...WITHOUT_MEDIA,
    stored: ({ type, role, text }) => ({ type, role, text: text.toWellFormed() }),
    content: ({ text }) => text,
    words: ({ text }) => text,
    fields: ({ text }) => ({ cell: text }),
  },
  json: {
    ...WITHOUT_MEDIA,
    stored: ({ type, role, data }) => ({ type, role, data }),
    content: ({ data }) => data,
    words: ({ data }) => wordsOfJson(data),
    fields: ({ data }) => ({ json: data }),
  },
  image: {
    ...WITHOUT_TEXT,
    stored: ({ type, role, url }) => ({ type, role, url }),
    images: () => 1,
    urls: ({ url }) => [{ url, field: 'url' }],
  },
  video: {
    ...WITHOUT_TEXT,
    stored: ({ type, role, url, frames }) => ({ type, role, url, frames: frames ?? [] }),
    images: ({ frames }) => frames?.length ?? 0,
    urls: ({ url, frames }) => [
      { url, field: 'url' },
      ...(frames ?? []).map((frame, index) => ({ url: frame, field: `frames[${index}]` })),
    ],
  },
  file: {
    ...WITHOUT_TEXT,
    stored: ({ type, role, url, mediaType, name, resources }) => ({
      type,
      role,
      url,
      mediaType: mediaType ?? undefined,
      name: name ?? undefined,
      resources: resources ? inOrderOfKeys(resources) : undefined,
    }),
    words: ({ name }) => name ?? '',
    images: () => 0,
    urls: ({ url, resources }) => [
      { url, field: 'url' },
      ...Object.entries(resources ?? {}).map(([path, each]) => ({ url: each, field: `resources.${path}` })),
    ],
  },
};

function inOrderOfKeys(record: Record<string, string>): Record<string, string> {
  return Object.fromEntries(Object.entries(record).sort(([a], [b]) => (a < b ? -1 : 1)));
}

export function kindOfPart(part: Part): PartKind<Part> {
  return PART_KINDS[part.type] as PartKind<Part>;
}

export function countImages(parts: readonly Part[]): number {
  return parts.reduce((sum, part) => sum + kindOfPart(part).images(part), 0);
}

const PART_VERBATIM = ['data'];

export function partsText(parts: readonly Part[]): JsonText {
  return stringifyJson(
    parts.map((part) => kindOfPart(part).stored(part)),
    PART_VERBATIM,
  );
}

export function parseParts(text: string): Part[] {
  return parseJson(text, PART_VERBATIM) as Part[];
}
