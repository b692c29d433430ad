import { ModelError } from '#platform/models/index.ts';
import type { Platform } from '#platform/platform.ts';
import { addJudgment, caseById } from '#features/cases/index.ts';
import type { Report } from '../records.ts';
import type { Outcome } from './regrade-case.ts';

export interface PendingRow {
  labelId: number;
  caseId: number;
  revisionId: number;
}

function bitsOf(rules: readonly number[]): bigint {
  return rules.reduce((bits, rule) => bits | (1n << BigInt(rule - 1)), 0n);
}

function insertRegrade({ store }: Platform, report: Report, revisionId: number, outcome: Outcome): number {
  return store.insert(
    `INSERT INTO regrades (project_id, revision_id, sent, verdict, error, broken_rules, reasons, renders)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?)`,
    report.projectId,
    revisionId,
    outcome.sent,
    outcome.ruling?.verdict ?? null,
    outcome.error?.message ?? null,
    JSON.stringify(outcome.ruling?.brokenRules ?? []),
    JSON.stringify(outcome.ruling?.reasons ?? []),
    outcome.reply || outcome.error instanceof ModelError ? outcome.renders : null,
  );
}

/** Inside a write: settles a row, unless it has been settled or its case deleted meanwhile. */
export function saveRegrade(platform: Platform, report: Report, row: PendingRow, outcome: Outcome): void {
  const { store } = platform;
  const { ruling, reply, reusedId } = outcome;
  if (reply || reusedId) {
    store.run(
      `UPDATE reports SET reused = reused + ?, input_tokens = input_tokens + ?,
         output_tokens = output_tokens + ?, cost_micros = cost_micros + ? WHERE id = ?`,
      reusedId ? 1 : 0,
      reply?.usage.inputTokens ?? 0,
      reply?.usage.outputTokens ?? 0,
      // A reply of unknown price makes the sum null.
      reply ? reply.costMicros : 0,
      report.id,
    );
  }
  const key = [report.id, row.labelId];
  if (
    store.value('SELECT regrade FROM report_rows WHERE report_id = ? AND label_id = ?', ...key) !== 'pending'
  )
    return;
  store.run(
    'UPDATE report_rows SET regrade = ?, regrade_id = ?, broken = ? WHERE report_id = ? AND label_id = ?',
    ruling?.verdict ?? 'error',
    reusedId ?? insertRegrade(platform, report, row.revisionId, outcome),
    bitsOf(ruling?.brokenRules ?? []),
    ...key,
  );
  if (ruling) {
    addJudgment(platform, caseById(store, row.caseId)!, {
      source: 'regrade',
      rubricVersion: report.version,
      verdict: ruling.verdict,
      reasons: ruling.reasons,
      model: report.model,
      revisionId: row.revisionId,
    });
  }
  platform.events.publish(report.projectId, 'reports');
}
