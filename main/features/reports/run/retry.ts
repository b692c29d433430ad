import type { Platform } from '#platform/platform.ts';
import type { Reader } from '#platform/store/reader.ts';
import { Refusal } from '#shared/errors.ts';
import { chooseJudge } from '#features/judge/index.ts';
import { type Report, reportById, versionOf } from '../records.ts';
import { BATCH, batchStarts } from './freeze.ts';
import { launchReport } from './job.ts';

const FORGET_ERRORS = `
  UPDATE report_rows SET regrade = 'pending', regrade_id = NULL
  WHERE report_id = :id AND position > :start AND position <= :start + ${BATCH} AND regrade = 'error'`;

function refuseIfRunning(store: Reader, id: number): void {
  if (reportById(store, id).status === 'running') throw new Refusal(409, 'The report is still running');
}

/** Regrades the cases that have no verdict, with the model given, or the report's, or else today's judge. */
export async function retryUnjudged(
  platform: Platform,
  report: Report,
  model?: string | null,
): Promise<Report> {
  const { store, models } = platform;
  const { id } = report;
  const { endpoint, noJudge } = chooseJudge(models, versionOf(store, report), model ?? report.model);
  if (noJudge) throw new Refusal(409, noJudge);
  await store.writeEach(batchStarts(report.limit), (tx, start) => {
    refuseIfRunning(tx, id);
    tx.run(FORGET_ERRORS, { id, start });
  });
  return store.write((tx) => {
    refuseIfRunning(tx, id);
    tx.run('UPDATE reports SET no_judge = NULL, model = ? WHERE id = ?', endpoint?.id ?? null, id);
    return launchReport(platform, tx, report.projectId, id);
  });
}
