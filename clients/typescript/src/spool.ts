import { randomUUID } from 'node:crypto';
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { type Batch, type KeptFile, parseBatch } from './batch.ts';
import { AssayError, codeOf } from './types.ts';

/** Other failures of the system, such as too many open files, say nothing about the file. */
const UNREADABLE = ['ENOENT', 'EACCES', 'EISDIR', 'EIO'];

/**
 * A folder of unsent batches and their files, which any process of the product takes up.
 * Batches whose rubric does not exist yet are in `waiting/<rubric>`.
 */
export class Spool {
  readonly folder: string;
  readonly #limit: number;
  #used: number | undefined;

  constructor(folder: string, limit: number) {
    this.folder = folder;
    this.#limit = limit;
  }

  /** Copies a file in, and returns its token. */
  keepFile(path: string): string {
    const token = `${randomUUID()}.file`;
    this.#makeRoom(statSync(path).size);
    copyFileSync(path, this.#pathOf(token));
    return token;
  }

  removeFiles(files: KeptFile[]): void {
    for (const { token } of files) rmSync(this.#pathOf(token), { force: true });
  }

  save(batch: Batch): void {
    const json = JSON.stringify(batch.entries);
    this.#makeRoom(Buffer.byteLength(json));
    this.#write(this.#pathOf(batch.name), json);
    batch.isSpooled = true;
  }

  /** Oldest first. */
  batchNames(): string[] {
    return namesIn(this.folder).filter((name) => name.endsWith('.batch'));
  }

  has(name: string): boolean {
    return existsSync(this.#pathOf(name));
  }

  /** Returns nothing if another process has sent it. Sets a damaged one aside, and throws an AssayError. */
  read(name: string): Batch | undefined {
    const path = this.#pathOf(name);
    try {
      return parseBatch(name, readFileSync(path, 'utf8'));
    } catch (problem) {
      const { syscall, message } = problem as NodeJS.ErrnoException;
      if (syscall && !UNREADABLE.includes(codeOf(problem))) throw problem;
      const aside = `${path}.damaged`;
      if (!succeeds(() => renameSync(path, aside), ['ENOENT'])) return undefined;
      throw new AssayError(`A spool file is damaged, and was set aside as ${aside}. ${message}`);
    }
  }

  /** Returns false if another process removed it first. */
  remove(name: string): boolean {
    return succeeds(() => unlinkSync(this.#pathOf(name)), ['ENOENT']);
  }

  awaitedRubrics(): Set<string> {
    const isFolder = (name: string): boolean | undefined =>
      statSync(this.waitingFolder(name), { throwIfNoEntry: false })?.isDirectory();
    return new Set(namesIn(this.#pathOf('waiting')).filter(isFolder));
  }

  waitingFolder(rubric: string): string {
    return join(this.folder, 'waiting', rubric);
  }

  /** Cases that come from the spool are counted already, so its limit cannot refuse them. */
  saveWaiting(rubric: string, batch: Batch, { isCounted }: { isCounted: boolean }): void {
    const json = JSON.stringify(batch.entries);
    if (!isCounted) this.#makeRoom(Buffer.byteLength(json));
    this.#write(join(this.waitingFolder(rubric), batch.name), json);
  }

  /** Puts a rubric's batches back in line. Other processes may be doing the same. */
  endWait(rubric: string): void {
    const folder = this.waitingFolder(rubric);
    for (const name of namesIn(folder))
      succeeds(() => renameSync(join(folder, name), this.#pathOf(name)), ['ENOENT']);
    for (const emptied of [folder, dirname(folder)])
      succeeds(() => rmdirSync(emptied), ['ENOENT', 'ENOTEMPTY']);
  }

  #pathOf(name: string): string {
    return join(this.folder, name);
  }

  #write(path: string, json: string): void {
    const draft = this.#pathOf(`${randomUUID()}.part`);
    try {
      writeFileSync(draft, json, { flush: true });
      mkdirSync(dirname(path), { recursive: true });
      renameSync(draft, path);
    } finally {
      rmSync(draft, { force: true });
    }
  }

  #makeRoom(bytes: number): void {
    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    // The running total only grows, so the folder is measured again before anything is refused.
    if (this.#used === undefined || this.#used + bytes > this.#limit) this.#used = sizeOf(this.folder);
    if (this.#used + bytes > this.#limit)
      throw new AssayError(`The spool is full, at its limit of ${this.#limit} bytes`);
    this.#used += bytes;
  }
}

/** Returns false if the action fails with one of the expected codes. */
function succeeds(action: () => unknown, expected: string[]): boolean {
  try {
    action();
    return true;
  } catch (problem) {
    if (expected.includes(codeOf(problem))) return false;
    throw problem;
  }
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch (problem) {
    if (['ENOENT', 'ENOTDIR', 'EACCES'].includes(codeOf(problem))) return [];
    throw problem;
  }
}

function sizeOf(path: string): number {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats?.size ?? 0;
  return namesIn(path).reduce((sum, name) => sum + sizeOf(join(path, name)), 0);
}
