import type { Reader } from '#platform/store/reader.ts';
import { isoTime } from '#shared/contracts/values.ts';
import type { Capture, Ruling, RunSummary, RunView } from '#shared/contracts/url-checks/url-checks.ts';
import { found } from '#shared/errors.ts';
import { requireCheck } from './services.ts';

type SummaryRow = Pick<RunSummary, 'id' | 'outcome'> & { hasScreenshot: number; createdAt: number };
type RunRow = SummaryRow &
  Pick<RunView, 'checkId' | 'url' | 'model' | 'problem'> & {
    rulings: string;
    remarks: string;
    capture: string | null;
  };

const SUMMARY = 'id, outcome, screenshot IS NOT NULL AS hasScreenshot, created_at AS createdAt';

function toSummary({ id, outcome, hasScreenshot, createdAt }: SummaryRow): RunSummary {
  return { id, outcome, hasScreenshot: hasScreenshot === 1, createdAt: isoTime(createdAt) };
}

export function latestRuns(store: Reader, checkId: number, limit: number): RunSummary[] {
  return store
    .all<SummaryRow>(
      `SELECT ${SUMMARY} FROM url_runs WHERE check_id = ? ORDER BY id DESC LIMIT ?`,
      checkId,
      limit,
    )
    .map(toSummary);
}

export function findRun(store: Reader, id: number): RunView | undefined {
  const row = store.get<RunRow>(
    `SELECT ${SUMMARY}, check_id AS checkId, url, model, problem, rulings, remarks, capture FROM url_runs WHERE id = ?`,
    id,
  );
  return (
    row && {
      ...row,
      ...toSummary(row),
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
