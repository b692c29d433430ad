import { isDeepStrictEqual } from 'node:util';
import type { Reader } from '#platform/store/reader.ts';
import { isoTime } from '#shared/contracts/values.ts';
import type { Capture, Ruling, RunSummary, RunView } from '#shared/contracts/url-checks/url-checks.ts';
import { found } from '#shared/errors.ts';
import { type Check, findCheck, requireCheck } from './services.ts';

type SummaryRow = Pick<RunSummary, 'id' | 'url' | 'outcome'> & {
  rulings: string;
  hasScreenshot: number;
  createdAt: number;
};
type RunRow = SummaryRow &
  Pick<RunView, 'checkId' | 'model' | 'problem'> & { remarks: string; capture: string | null };

const SUMMARY = 'id, url, outcome, rulings, screenshot IS NOT NULL AS hasScreenshot, created_at AS createdAt';

function toSummary(
  check: Check,
  { id, url, outcome, rulings, hasScreenshot, createdAt }: SummaryRow,
): RunSummary {
  const criteria = (JSON.parse(rulings) as Ruling[]).map(({ criterion }) => criterion);
  const isOutdated = url !== check.url || !isDeepStrictEqual(criteria, check.criteria);
  return { id, url, outcome, isOutdated, hasScreenshot: hasScreenshot === 1, createdAt: isoTime(createdAt) };
}

export function latestRuns(store: Reader, check: Check, limit: number): RunSummary[] {
  const sql = `SELECT ${SUMMARY} FROM url_runs WHERE check_id = ? ORDER BY id DESC LIMIT ?`;
  return store.all<SummaryRow>(sql, check.id, limit).map((row) => toSummary(check, row));
}

export function findRun(store: Reader, id: number): RunView | undefined {
  const row = store.get<RunRow>(
    `SELECT ${SUMMARY}, check_id AS checkId, model, problem, remarks, capture FROM url_runs WHERE id = ?`,
    id,
  );
  return (
    row && {
      ...row,
      ...toSummary(findCheck(store, row.checkId)!, row),
      rulings: JSON.parse(row.rulings) as Ruling[],
      remarks: JSON.parse(row.remarks) as string[],
      capture: JSON.parse(row.capture ?? 'null') as Capture | null,
    }
  );
}

export function requireRun(store: Reader, personId: number, id: number): RunView {
  const run = found(findRun(store, id), 'The check');
  requireCheck(store, personId, run.checkId);
  return run;
}

export function screenshotOf(store: Reader, runId: number): Buffer | undefined {
  return store.value<Buffer | null>('SELECT screenshot FROM url_runs WHERE id = ?', runId) ?? undefined;
}
