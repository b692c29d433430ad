import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Platform } from '#platform/platform.ts';
import { openMoment } from '#platform/store/connection.ts';
import type { Store } from '#platform/store/store.ts';
import { type Report, versionOf } from '../records.ts';

/** A short write copies a few of these. */
const BATCH = 250;
const BATCHES_PER_TURN = 20;

/**
 * SQL for whether a case is in the half that no suggestion is ever drafted from. It hashes the id,
 * so that cases logged in a pattern are still split evenly.
 */
export const isHeldOut = (caseId: string): string => `(${caseId} * 1640531527 >> 31) % 2`;

interface FrozenBatch {
  size: number;
  labelIds: string;
}

export interface Frozen {
  batches: FrozenBatch[];
  /** Later verdicts came too late for the report. */
  lastJudgmentId: number;
}

/** The ids of the labels that count just now, newest first. Labels are never edited, so ids fix them. */
export async function freezeLabels(
  store: Store,
  rubricId: number,
  limit: number,
  heldOut: boolean,
): Promise<Frozen> {
  using moment = openMoment(store.connection);
  const lastJudgmentId = moment
    .prepare<[], number>('SELECT ifnull(max(id), 0) FROM judgments')
    .pluck()
    .get()!;
  const next = moment.prepare<number[], FrozenBatch & { last: number }>(
    `SELECT count(*) AS size, json_group_array(label_id) AS labelIds, min(label_id) AS last FROM (
       SELECT label_id FROM cases WHERE rubric_id = +? AND label_id < +? ${heldOut ? `AND ${isHeldOut('id')}` : ''}
       ORDER BY label_id DESC LIMIT +?)`,
  );
  const batches: FrozenBatch[] = [];
  for (let left = limit, before = Number.MAX_SAFE_INTEGER; left > 0;) {
    const batch = next.get(rubricId, before, Math.min(left, BATCH))!;
    if (batch.size === 0) break;
    if (batches.push(batch) % BATCHES_PER_TURN === 0) await nextTurn();
    left -= batch.size;
    before = batch.last;
  }
  return { batches, lastJudgmentId };
}

const COPY_ROWS = `
  INSERT INTO report_rows (report_id, label_id, label, product, regrade, stratum, random, seen, disputed)
  SELECT :report, l.id, l.verdict,
    ifnull((SELECT verdict FROM (
      SELECT verdict, max(id) FROM judgments
      WHERE revision_id = l.revision_id AND source = 'product' AND rubric_version = :version AND id <= :lastJudgment
    )), 'none'),
    :regrade, b.product, d.case_id IS NOT NULL,
    l.case_id IN (SELECT value FROM json_each(:seen)), b.standing = 'disputed'
  FROM json_each(:labelIds) ids
  CROSS JOIN labels l ON l.id = ids.value
  CROSS JOIN cases c ON c.id = l.case_id
  CROSS JOIN buckets b ON b.id = c.bucket_id
  LEFT JOIN drawn_cases d ON d.case_id = l.case_id`;

// Grouping by one joined key takes half the time of grouping by six.
const TALLY_LAST_ROWS = `
  INSERT INTO report_tallies
  SELECT report_id, label, product, regrade, stratum, random, seen, disputed, count(*)
  FROM (SELECT * FROM report_rows WHERE report_id = ? ORDER BY label_id LIMIT ?)
  GROUP BY concat(label, product, stratum, random, seen, disputed)
  ON CONFLICT DO UPDATE SET size = size + excluded.size`;

async function copyBacklog(store: Store, report: Report): Promise<void> {
  const values = {
    report: report.id,
    version: report.version,
    lastJudgment: report.lastJudgmentId,
    regrade: report.noJudge === null ? 'pending' : 'error',
    seen: JSON.stringify(versionOf(store, report).rules.flatMap((rule) => rule.fromCases ?? [])),
  };
  const batches = store.column<number>(
    'SELECT id FROM report_backlog WHERE report_id = ? ORDER BY id',
    report.id,
  );
  await store.writeEach(batches, (tx, batch) => {
    const labelIds = store.value<string>(
      'DELETE FROM report_backlog WHERE id = ? AND report_id = ? RETURNING label_ids',
      batch,
      report.id,
    );
    if (labelIds) tx.run(TALLY_LAST_ROWS, report.id, tx.run(COPY_ROWS, { ...values, labelIds }));
  });
}

const copying = new Map<string, Promise<void>>();

/** Turns a report's frozen labels into rows, a short write at a time. Callers at the same time share the work. */
export function copyRows({ store }: Platform, report: Report): Promise<void> {
  const { publicId } = report;
  const work = copying.get(publicId) ?? copyBacklog(store, report).finally(() => copying.delete(publicId));
  copying.set(publicId, work);
  return work;
}

/** How many frozen labels are not rows yet. */
export function backlogOf(store: Store, reportId: number): number {
  return store.value<number>('SELECT total(size) FROM report_backlog WHERE report_id = ?', reportId)!;
}
