import type { Platform } from '#platform/platform.ts';
import type { Store } from '#platform/store/store.ts';
import type { JudgmentInput } from '#shared/contracts/cases/cases.ts';
import { Refusal } from '#shared/errors.ts';
import { hasVersion } from '#features/rubrics/index.ts';
import { refile } from './buckets.ts';
import type { CaseRecord } from './records.ts';

export interface Judgment extends JudgmentInput {
  source: 'product' | 'regrade';
  model?: string | null;
  /** By default, the case's current revision. */
  revisionId?: number;
  createdAt?: number;
}

export function checkJudgedVersion(store: Store, rubricId: number, version: number): void {
  if (!hasVersion(store, rubricId, version)) {
    throw new Refusal(404, `rubricVersion ${version} is not a version of the case's rubric`, {
      field: 'rubricVersion',
    });
  }
}

export function insertJudgment(
  store: Store,
  projectId: number,
  revisionId: number,
  judgment: Judgment,
): number {
  return store.insert(
    `INSERT INTO judgments (project_id, revision_id, source, rubric_version, verdict, reasons, model, created_at)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?)`,
    projectId,
    revisionId,
    judgment.source,
    judgment.rubricVersion,
    judgment.verdict,
    JSON.stringify(judgment.reasons ?? []),
    judgment.model ?? null,
    judgment.createdAt ?? Date.now(),
  );
}

/** Inside a write: appends a verdict, which the case shows if it is on the current revision. */
export function addJudgment(platform: Platform, record: CaseRecord, judgment: Judgment): number {
  const { source, verdict, revisionId = record.revisionId } = judgment;
  const id = insertJudgment(platform.store, record.projectId, revisionId, judgment);
  if (revisionId === record.revisionId) {
    refile(
      platform,
      record,
      source === 'product' ? { product: verdict, productId: id } : { regrade: verdict, regradeId: id },
    );
  }
  return id;
}

/** Whether the case's latest product verdict says just this, as when a client sends a batch again. */
export function repeatsProductVerdict(store: Store, record: CaseRecord, judgment: JudgmentInput): boolean {
  return (
    store.value(
      'SELECT 1 FROM judgments WHERE id = ? AND rubric_version = ? AND verdict = ? AND reasons = ?',
      record.productId,
      judgment.rubricVersion,
      judgment.verdict,
      JSON.stringify(judgment.reasons ?? []),
    ) !== undefined
  );
}
