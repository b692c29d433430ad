import { setMaxListeners } from 'node:events';
import { ModelError } from '#platform/models/index.ts';
import type { Platform } from '#platform/platform.ts';
import type { Store } from '#platform/store/store.ts';
import { Refusal } from '#shared/errors.ts';
import { chooseJudge } from '#features/judge/index.ts';
import { type Report, versionOf } from '../records.ts';
import { createRegrader } from './regrade-case.ts';
import { IN_SLICE, slicesOf } from '../figures/rows.ts';
import { type PendingRow, saveRegrade } from './save-regrade.ts';

/** Cases in hand beyond those with the model. They share a commit, and keep its slots from waiting on one. */
const SPARE_LANES = 16;
/** After this many failed calls in a row, the endpoint is taken to be down. */
const PATIENCE = 50;

async function* pendingRows(store: Store, reportId: number): AsyncGenerator<PendingRow> {
  for await (const slice of slicesOf(store, reportId)) {
    yield* store.all<PendingRow>(
      `SELECT l.id AS labelId, l.case_id AS caseId, l.revision_id AS revisionId
       FROM report_rows r CROSS JOIN labels l ON l.id = r.label_id
       WHERE ${IN_SLICE} AND r.regrade = 'pending' ORDER BY r.label_id DESC`,
      slice,
    );
  }
}

/** Regrades the rows that are pending. Each is saved as it ends, so a restart repeats only open calls. */
export async function regradeRows(platform: Platform, report: Report, jobSignal: AbortSignal): Promise<void> {
  const version = versionOf(platform.store, report);
  const { endpoint } = chooseJudge(platform.models, version, report.model);
  const failure = new AbortController();
  const signal = AbortSignal.any([jobSignal, failure.signal]);
  setMaxListeners(0, signal);
  const regrade = await createRegrader(platform, report, { version, endpoint, signal });
  const rows = pendingRows(platform.store, report.id);
  let failedCalls = 0;

  async function runLane(): Promise<void> {
    for await (const row of rows) {
      signal.throwIfAborted();
      const outcome = await regrade(row.revisionId);
      if (!outcome) continue;
      await platform.store.write(() => saveRegrade(platform, report, row, outcome));
      if (outcome.reply) failedCalls = 0;
      if (outcome.error instanceof ModelError && outcome.error.mayPass && ++failedCalls >= PATIENCE) {
        throw new Refusal(
          502,
          `${outcome.error.message}. The report stopped after ${PATIENCE} such cases in a row`,
        );
      }
    }
  }

  const lanes = Array.from({ length: (endpoint?.concurrency ?? 0) + SPARE_LANES }, runLane);
  await Promise.all(lanes.map((lane) => lane.catch((error: unknown) => failure.abort(error))));
  signal.throwIfAborted();
}
