import { join } from 'node:path';
import type { DataFolder } from '#platform/data-folder.ts';
import { freeBytes, howToMakeRoom } from '#platform/disk-space.ts';
import type { FolderAsItIs } from '#platform/store/read-only.ts';
import type { Reader } from '#platform/store/reader.ts';
import { messageOf } from '#shared/errors.ts';
import { counted } from '#shared/statistics/format.ts';
import { MB } from '#shared/units.ts';
import { backupsIn } from './backup-list.ts';
import { conditionOf, mediaHashes, mediaPath } from './media-files.ts';

const MOST_LISTED = 20;
const LOW_BYTES = 100 * MB;

export interface Finding {
  check: string;
  summary: string;
  problems: string[];
}

type Outcome = Omit<Finding, 'check'>;
type Check = (source: FolderAsItIs) => Outcome | Promise<Outcome>;

/** Each works on every format, and is one statement, since a server may be writing meanwhile. */
const CHECKS: Record<string, Check> = {
  Database: ({ store }) => ({
    summary: casesAndLabels(store),
    problems: store.column<string>(`PRAGMA integrity_check(${MOST_LISTED})`).filter((line) => line !== 'ok'),
  }),

  References: ({ store }) => ({
    summary: 'every row has what it refers to',
    problems: store.column<string>(
      `SELECT count(*) || ' rows of ' || "table" || ' refer to missing ' || parent
       FROM pragma_foreign_key_check GROUP BY "table", parent
       UNION ALL
       SELECT 'case ' || external_id || ' has lost its content' FROM cases c
       WHERE NOT EXISTS (SELECT 1 FROM revisions r WHERE r.case_id = c.id AND r.revision = c.revision)
       UNION ALL
       SELECT 'case ' || external_id || ' has lost its label' FROM cases c
       WHERE label_id IS NOT NULL AND NOT EXISTS (SELECT 1 FROM labels l WHERE l.id = c.label_id)`,
    ),
  }),

  Media: checkMedia,
  Backups: checkBackups,
  Disk({ folder, isDiskFull }) {
    const free = freeBytes(folder.root);
    const isLow = isDiskFull || free < LOW_BYTES;
    return {
      summary: `${Math.floor(free / MB).toLocaleString('en')} MB free`,
      problems: isLow ? [`the disk is ${isDiskFull ? 'full' : 'nearly full'}`, howToMakeRoom(folder)] : [],
    };
  },
};

export function casesAndLabels(store: Reader): string {
  const rowsIn = (table: string): number => store.value<number>(`SELECT count(*) FROM ${table}`)!;
  return `${counted(rowsIn('cases'), 'case')} and ${counted(rowsIn('labels'), 'label')}`;
}

async function checkBackups({ folder }: FolderAsItIs): Promise<Outcome> {
  const backups = await backupsIn(folder);
  const newest = backups.find((backup) => backup.isWhole);
  return {
    summary: newest ? `last backup ${newest.createdAt}` : 'no backup yet',
    // A restore sets aside a damaged database as it is, which is no new fault.
    problems: backups
      .filter((backup) => !backup.isWhole && backup.kind !== 'before-restore')
      .map(({ path }) => `${path} was cut short, and can be deleted`),
  };
}

async function checkMedia({ store, folder }: FolderAsItIs): Promise<Outcome> {
  const problems: string[] = [];
  let files = 0;
  for (const sha256 of mediaHashes(store.connection)) {
    files++;
    const condition = await conditionOf(folder.media, sha256);
    // A running server may have deleted it since the list was read.
    if (condition === 'whole' || !store.value('SELECT 1 FROM media WHERE sha256 = ?', sha256)) continue;
    problems.push(`${mediaPath(folder.media, sha256)} is ${condition}${await goodCopyOf(folder, sha256)}`);
  }
  return { summary: `${counted(files, 'file')} checked against SHA-256`, problems };
}

async function goodCopyOf(folder: DataFolder, sha256: string): Promise<string> {
  for (const { path } of await backupsIn(folder)) {
    const media = join(path, 'media');
    if ((await conditionOf(media, sha256)) === 'whole') return `; ${mediaPath(media, sha256)} is a good copy`;
  }
  return '';
}

/** Runs each check in turn, changing nothing. */
export async function* examine(source: FolderAsItIs): AsyncGenerator<Finding> {
  for (const [check, run] of Object.entries(CHECKS)) {
    try {
      const { summary, problems } = await run(source);
      const listed = problems.slice(0, MOST_LISTED);
      if (problems.length > MOST_LISTED) listed.push(`and ${problems.length - MOST_LISTED} more`);
      yield { check, summary, problems: listed };
    } catch (error) {
      yield { check, summary: '', problems: [`could not be checked: ${messageOf(error)}`] };
    }
  }
}
