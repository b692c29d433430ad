import { createHash, randomUUID } from 'node:crypto';

const BATCH_CASES = 100;
const BATCH_BYTES = 2 * 2 ** 20;

export interface KeptFile {
  token: string;
  name: string;
}

/** A logged case. In its JSON, the token of each file stands where that file's URL will go. */
export interface Entry {
  eventId: string;
  externalId: string;
  rubric: string;
  json: string;
  files: KeptFile[];
}

type StoredEntry = Partial<Entry> & Pick<Entry, 'json' | 'files'>;

let begun = 0;

export class Batch {
  /** Names sort in the order in which the batches were begun. */
  readonly name: string;
  readonly entries: Entry[] = [];
  isSpooled = false;
  #bytes = 0;

  constructor(entries: Entry[], name?: string) {
    this.name = name ?? `${Date.now()}-${String(begun++).padStart(12, '0')}-${randomUUID()}.batch`;
    this.#push(entries, bytesOf(entries));
  }

  /** Takes the cases if it is empty, or if all would still fit in one request. */
  take(entries: Entry[]): boolean {
    const bytes = bytesOf(entries);
    const fits = this.entries.length + entries.length <= BATCH_CASES && this.#bytes + bytes <= BATCH_BYTES;
    if (!fits && this.entries.length > 0) return false;
    this.#push(entries, bytes);
    return true;
  }

  /** Some of its cases, under a name of their own that keeps its place in the order. */
  subset(entries: Entry[]): Batch {
    const place = this.name.split('-', 2);
    return new Batch(entries, [...place, `${randomUUID()}.batch`].join('-'));
  }

  #push(entries: Entry[], bytes: number): void {
    this.entries.push(...entries);
    this.#bytes += bytes;
  }
}

function bytesOf(entries: Entry[]): number {
  return entries.reduce((sum, entry) => sum + Buffer.byteLength(entry.json), 0);
}

/** Throws if the content is damaged. */
export function parseBatch(name: string, content: string): Batch {
  const stored: unknown = JSON.parse(content);
  if (!Array.isArray(stored) || !stored.every(isEntry)) throw new Error('It is not a list of cases');
  // Version 0.1 kept no event id or rubric. Every process that reads the file must arrive at the same id.
  const entries = stored.map((entry, index) => ({
    ...entry,
    eventId: entry.eventId ?? createHash('sha256').update(`${name}/${index}`).digest('hex'),
    externalId: String(entry.externalId),
    rubric: String(entry.rubric ?? (JSON.parse(entry.json) as { rubric?: string } | null)?.rubric),
  }));
  const batch = new Batch(entries, name);
  batch.isSpooled = true;
  return batch;
}

function isEntry(value: Partial<Entry> | null): value is StoredEntry {
  if (typeof value?.json !== 'string' || !Array.isArray(value.files)) return false;
  return value.files.every((file) => typeof file?.token === 'string' && typeof file.name === 'string');
}
