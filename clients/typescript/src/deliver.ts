import { statSync } from 'node:fs';
import { join } from 'node:path';
import { Batch, type Entry } from './batch.ts';
import type { Connection } from './connection.ts';
import { AssayError, codeOf } from './types.ts';

// Assay hangs up on a body that is far too large, which would look like an outage.
const LARGEST_CASE_BYTES = 32 * 2 ** 20;
const LARGEST_FILE_BYTES = 512 * 2 ** 20;

interface Result {
  status: number;
  error?: string;
  code?: string;
  ignored?: string[];
}

/** One attempt to send some cases. Those that end up neither `refused` nor `waiting` were stored. */
export class Delivery {
  readonly refused = new Map<Entry, unknown>();
  readonly waiting = new Set<Entry>();
  readonly ignoredFields: string[] = [];
  readonly #connection: Connection;
  readonly #filesFolder: string;
  readonly #missingRubrics: Set<string>;
  readonly #onProgress: () => void;

  constructor(
    connection: Connection,
    filesFolder: string,
    missingRubrics: Set<string>,
    onProgress: () => void,
  ) {
    this.#connection = connection;
    this.#filesFolder = filesFolder;
    this.#missingRubrics = missingRubrics;
    this.#onProgress = onProgress;
  }

  /** Throws if the cases should be sent again later. */
  async send(entries: Entry[]): Promise<void> {
    const requests: Batch[] = [];
    for (const entry of entries) if (!requests.at(-1)?.take([entry])) requests.push(new Batch([entry]));
    for (const request of requests) await this.#sendTogether(request.entries);
  }

  async #sendTogether(offered: Entry[]): Promise<void> {
    // Even if the rubric has just been created, these must not overtake the cases that wait for it.
    for (const entry of offered) if (this.#missingRubrics.has(entry.rubric)) this.waiting.add(entry);
    const entries = offered.filter((entry) => !this.waiting.has(entry));
    if (entries.length === 0) return;
    try {
      const cases: string[] = [];
      for (const entry of entries) cases.push(await this.#prepare(entry));
      const body = `{"cases":[${cases.join(',')}]}`;
      const { results } = await this.#connection.post<{ results: Result[] }>('/cases/batch', body);
      this.#onProgress();
      entries.forEach((entry, index) => this.#note(entry, results[index]!));
    } catch (problem) {
      if (!isFinal(problem)) throw problem;
      if (entries.length === 1) this.refused.set(entries[0]!, problem);
      // One case spoiled the whole request, so each goes by itself.
      else for (const entry of entries) await this.#sendTogether([entry]);
    }
  }

  #note(entry: Entry, { status, error, code, ignored = [] }: Result): void {
    this.ignoredFields.push(...ignored);
    if (error === undefined) return;
    if (status >= 500) throw new AssayError(error, { status });
    if (code === 'rubric_not_found') {
      this.#missingRubrics.add(entry.rubric);
      this.waiting.add(entry);
    } else {
      this.refused.set(entry, new AssayError(error, { status }));
    }
  }

  /** Uploads a case's files, and returns its JSON with their URLs and its event id. */
  async #prepare({ eventId, json, files }: Entry): Promise<string> {
    checkSize('It', Buffer.byteLength(json), LARGEST_CASE_BYTES);
    for (const { token, name } of files) {
      const path = join(this.#filesFolder, token);
      checkSize(name, statSync(path).size, LARGEST_FILE_BYTES);
      json = json.replace(token, await this.#connection.upload(path, name));
      this.#onProgress();
    }
    return `{"eventId":${JSON.stringify(eventId)},${json.slice(1)}`;
  }
}

/** Whether sending the same thing again would fail again. A refused key can be mended, so it is not. */
function isFinal(problem: unknown): boolean {
  if (problem instanceof AssayError) return problem.status === 400 || problem.status === 413;
  return ['ENOENT', 'EACCES'].includes(codeOf(problem));
}

function checkSize(what: string, bytes: number, limit: number): void {
  if (bytes > limit)
    throw new AssayError(`${what} has ${bytes} bytes, which is more than Assay takes`, { status: 413 });
}
