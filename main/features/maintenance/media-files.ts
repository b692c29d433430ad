import { constants, existsSync } from 'node:fs';
import { copyFile, link, mkdir, open, readdir } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { sha256OfFile } from '#platform/secrets.ts';
import type { Connection } from '#platform/store/connection.ts';

const PAGE_SIZE = 1000;
const HASH = /^[0-9a-f]{64}$/;

/** Where a file lies in a media folder, whether the live one or a backup's. */
export function mediaPath(mediaFolder: string, sha256: string): string {
  return join(mediaFolder, sha256.slice(0, 2), sha256);
}

/** The hash of every file that a database holds, read a page at a time. */
export function* mediaHashes(database: Connection): Generator<string> {
  const pageAfter = database
    .prepare<[string], string>(
      `SELECT DISTINCT sha256 FROM media WHERE sha256 > ? ORDER BY sha256 LIMIT ${PAGE_SIZE}`,
    )
    .pluck();
  for (let page = pageAfter.all(''); page.length > 0; page = pageAfter.all(page.at(-1)!)) {
    // A backup may come from anywhere, and these become paths.
    yield* page.filter((sha256) => HASH.test(sha256));
  }
}

export async function hashesOnDisk(mediaFolder: string): Promise<string[]> {
  const paths = existsSync(mediaFolder) ? await readdir(mediaFolder, { recursive: true }) : [];
  return paths.map((path) => basename(path)).filter((name) => HASH.test(name));
}

export async function copyDurably(source: string, target: string): Promise<void> {
  await copyFile(source, target, constants.COPYFILE_FICLONE);
  await using copied = await open(target, 'r+');
  await copied.sync();
}

export async function conditionOf(
  mediaFolder: string,
  sha256: string,
): Promise<'whole' | 'missing' | 'damaged'> {
  const path = mediaPath(mediaFolder, sha256);
  if (!existsSync(path)) return 'missing';
  return (await sha256OfFile(path)) === sha256 ? 'whole' : 'damaged';
}

export interface Transfer {
  from: string;
  to: string;
  /** Media never changes, so a hard link is as good as a copy on the same disk, and takes no room. */
  mayLink: boolean;
}

/** Puts one file in another media folder. Resolves to false if it is in neither. */
export async function transferFile({ from, to, mayLink }: Transfer, sha256: string): Promise<boolean> {
  const source = mediaPath(from, sha256);
  const target = mediaPath(to, sha256);
  if (existsSync(target)) return true;
  await mkdir(dirname(target), { recursive: true, mode: 0o700 });
  const copy = (): Promise<void> => copyDurably(source, target);
  try {
    await (mayLink ? link(source, target).catch(copy) : copy());
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return false;
    throw error;
  }
}
