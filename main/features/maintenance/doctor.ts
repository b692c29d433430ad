import { join } from 'node:path';
import type { DataFolder } from '#platform/data-folder.ts';
import type { Platform } from '#platform/platform.ts';
import type { Store } from '#platform/store/store.ts';
import { messageOf } from '#shared/errors.ts';
import { counted } from '#shared/statistics/format.ts';
import { MB } from '#shared/units.ts';
import { backupsIn, freeBytes } from './backup.ts';
import { conditionOf, mediaHashes, mediaPath } from './media-files.ts';

const MOST_LISTED = 20;
const LOW_BYTES = 100 * MB;

export interface Finding {
  check: string;
  summary: string;
  problems: string[];
}

type Check = (platform: Platform) => Omit<Finding, 'check'> | Promise<Omit<Finding, 'check'>>;

/** Each is one statement, so it sees one moment of a database that a server is writing to. */
const CHECKS: Record<string, Check> = {
  Database: ({ store }) => ({
    summary: `${counted(rowsIn(store, 'cases'), 'case')} and ${counted(rowsIn(store, 'labels'), 'label')}`,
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

  async Folder({ folder }) {
    const free = await freeBytes(folder.root);
    const [newest] = await backupsIn(folder);
    return {
      summary: `${Math.floor(free / MB).toLocaleString('en')} MB free, ${newest ? `last backup ${newest.createdAt}` : 'no backup yet'}`,
      problems: free < LOW_BYTES ? ['the disk is nearly full'] : [],
    };
  },
};

function rowsIn(store: Store, table: string): number {
  return store.value<number>(`SELECT count(*) FROM ${table}`)!;
}

async function checkMedia({ store, folder }: Platform): Promise<Omit<Finding, 'check'>> {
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
export async function* examine(platform: Platform): AsyncGenerator<Finding> {
  for (const [check, run] of Object.entries(CHECKS)) {
    try {
      const { summary, problems } = await run(platform);
      const more = problems.length - MOST_LISTED;
      yield {
        check,
        summary,
        problems: [...problems.slice(0, MOST_LISTED), ...(more > 0 ? [`and ${more} more`] : [])],
      };
    } catch (error) {
      yield { check, summary: '', problems: [`could not be checked: ${messageOf(error)}`] };
    }
  }
}
