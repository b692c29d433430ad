import { existsSync, readdirSync, statfsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { MB } from '#shared/units.ts';
import type { DataFolder } from './data-folder.ts';

export function freeBytes(path: string): number {
  const { bavail, bsize } = statfsSync(path);
  return bavail * bsize;
}

/** A file with another hard link, as a backup's media has, would free nothing. */
function bytesFreedBy(path: string): number {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats?.nlink === 1 ? stats.size : 0;
  return readdirSync(path).reduce((sum, name) => sum + bytesFreedBy(join(path, name)), 0);
}

/** Names what can be deleted from the folder at no cost to the current data, oldest backup first. */
export function howToMakeRoom({ root, temporary, logs, backups }: DataFolder): string {
  const backupNames = existsSync(backups) ? readdirSync(backups).sort() : [];
  const paths = [temporary, join(root, 'previews'), logs, ...backupNames.map((name) => join(backups, name))];
  const offers = paths
    .map((path) => ({ path, bytes: bytesFreedBy(path) }))
    .filter(({ bytes }) => bytes > 0)
    .map(({ path, bytes }) => `${path} (${Math.ceil(bytes / MB)} MB)`);
  if (offers.length === 0) return `Nothing in ${root} can be deleted, so make room elsewhere on that disk.`;
  return `These can be deleted while Assay is stopped: ${offers.join(', ')}.`;
}
