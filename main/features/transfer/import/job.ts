import { createReadStream, statSync } from 'node:fs';
import { join } from 'node:path';
import pLimit from 'p-limit';
import type { JobKind } from '#platform/jobs/job.ts';
import type { Platform } from '#platform/platform.ts';
import type { ImportCounts, ImportPlan, Problem } from '#shared/contracts/transfer/transfer.ts';
import { Refusal } from '#shared/errors.ts';
import { notify } from '#features/notifications/index.ts';
import { findRubric } from '#features/rubrics/index.ts';
import type { Incoming, LocalFile, PackedRubric, Readable } from '../read/incoming.ts';
import { readSource } from '../read/reader.ts';
import type { Source } from '../read/source.ts';
import { forgetOrigins, linkRulesToCases } from './origins.ts';
import { Pace } from './pace.ts';
import { MOST_PROBLEMS, type Progress, requireImport } from './records.ts';
import { RubricMap } from './rubric-map.ts';
import { saveExported } from './save-exported.ts';
import { saveRow } from './save-row.ts';
import type { Added, Saving } from './saving.ts';
import { recordingSpans } from './spans.ts';
import { discard } from './staging.ts';

const FILES_AT_ONCE = 4;
/** Someone who started a shorter import is still watching it. */
const NOTIFY_AFTER_MS = 10_000;

export interface ImportInput {
  importId: number;
  projectId: number;
  source: Source;
  plan: ImportPlan;
  /** Rows are skipped by their number on resuming, which is right only for the same file. */
  stamp: string;
}

export function stampOf(source: Source, { table = '' }: ImportPlan): string {
  const stats = statSync(join(source.root, table), { throwIfNoEntry: false });
  return `${stats?.size} ${stats?.mtimeMs}`;
}

export const importJob: JobKind<ImportInput> = {
  name: 'import',
  concurrency: 1,

  async run(platform, { input: { importId, projectId, source, plan, stamp }, id, signal }) {
    const { store } = platform;
    const record = requireImport(store, projectId, importId);
    if (stampOf(source, plan) !== stamp) {
      throw new Refusal(
        409,
        'The file changed or moved before the import could finish. Import it again: what is in already is not added twice.',
      );
    }
    const { counts, share } = JSON.parse(record.progress) as Progress;
    const rubrics = new RubricMap(platform, record, plan.rubric);
    const version = findRubric(store, projectId, plan.rubric ?? '')?.currentVersion ?? 1;
    const pace = new Pace(store, { id, signal });

    function save(saving: Saving, item: Readable): Added {
      // Only storeCase can refuse a row, and it leaves nothing behind.
      if ('row' in item) return saveRow(saving, item.row, version);
      return store.attempt(() => saveExported(saving, item.exported, rubrics));
    }

    let shareSaved = share;
    try {
      for await (const { items, shareRead } of readSource(source, plan, counts.rows, signal)) {
        await storeFiles(platform, projectId, items, signal);
        for (let next = 0; next < items.length;) {
          await rubrics.adopt(rubricsOn(items[next]!), pace);
          await pace.write((hasTime) => {
            recordingSpans(store, record, (labelsBefore) => {
              const saving = { platform, record, plan, labelsBefore };
              do tally(saving, counts, items[next++]!, save);
              while (next < items.length && hasTime() && rubricsOn(items[next]!).length === 0);
            });
            if (next === items.length) shareSaved = shareRead;
            store.run(
              'UPDATE imports SET progress = ? WHERE id = ?',
              JSON.stringify({ counts, share: shareSaved }),
              importId,
            );
            platform.events.publish(projectId, 'imports');
          });
        }
      }
    } finally {
      await linkRulesToCases(store, record, pace);
    }
  },

  ended(platform, _tx, { importId, projectId }, { status, error }) {
    const { name, staging, createdAt } = requireImport(platform.store, projectId, importId);
    platform.store.run('UPDATE imports SET staging = NULL WHERE id = ?', importId);
    forgetOrigins(platform.store, importId);
    if (staging)
      platform.store.afterCommit(
        () =>
          void discard(staging).catch((cause: unknown) => platform.log.fault('removing an upload', cause)),
      );
    platform.events.publish(projectId, 'imports');
    if (status === 'cancelled' || Date.now() - createdAt < NOTIFY_AFTER_MS) return;
    const title = error ? `The import of ${name} failed` : `${name} is imported`;
    notify(platform.store, {
      projectId,
      title,
      detail: error ?? undefined,
      link: '/import',
      isFailure: error !== null,
    });
  },
};

const rubricsOn = (item: Incoming): PackedRubric[] => ('rubrics' in item ? item.rubrics : []);

/** Inside a write: saves one row or notes why not, and counts it. */
function tally(
  saving: Saving,
  counts: ImportCounts,
  item: Incoming,
  save: (saving: Saving, item: Readable) => Added,
): void {
  const refuse = ({ line, message }: Problem): void => {
    if (++counts.refused > MOST_PROBLEMS) return;
    const { id, projectId } = saving.record;
    saving.platform.store.run(
      'INSERT INTO import_problems (project_id, import_id, line, message) VALUES (?, ?, ?, ?)',
      projectId,
      id,
      line,
      message.slice(0, 1000).toWellFormed(),
    );
  };
  counts.rows++;
  if ('message' in item) return refuse(item);
  try {
    const { cases, labels, verdicts } = save(saving, item);
    counts.cases += cases;
    counts.labels += labels;
    counts.verdicts += verdicts;
    if (cases + labels + verdicts === 0) counts.repeated++;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const named = item.line === null && 'row' in item ? `${item.row.externalId}: ` : '';
    refuse({ line: item.line, message: named + error.message });
  }
}

async function storeFiles(
  { media }: Platform,
  projectId: number,
  items: readonly Incoming[],
  signal: AbortSignal,
): Promise<void> {
  const files = new Map(
    items.flatMap((item) => ('files' in item ? item.files : [])).map((file) => [file.sha256, file]),
  );
  // A file that turns out to have another hash leaves its case without media, and so refused.
  const put = async ({ sha256, path, name }: LocalFile): Promise<void> => {
    if (!signal.aborted && !media.find(projectId, sha256))
      await media.put(projectId, createReadStream(path), { name });
  };
  await pLimit(FILES_AT_ONCE).map(files.values(), put);
}
