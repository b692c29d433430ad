import { hash } from 'node:crypto';
import type { Platform } from '#platform/platform.ts';
import type { Store } from '#platform/store/store.ts';
import type { ImportPlan } from '#shared/contracts/transfer/transfer.ts';
import { Refusal } from '#shared/errors.ts';
import { type CaseRecord, refile } from '#features/cases/index.ts';
import type { ImportRecord } from './records.ts';

/** The import that a row is saved for. */
export interface Saving {
  platform: Platform;
  record: ImportRecord;
  plan: ImportPlan;
  /** The id of the newest label when the current write began. */
  labelsBefore: number;
}

export interface Added {
  cases: number;
  labels: number;
  verdicts: number;
}

export function clash(store: Store, existing: CaseRecord, rubric: string): Refusal {
  const slug = store.value<string>('SELECT slug FROM rubrics WHERE id = ?', existing.rubricId);
  const how = slug === rubric ? 'with other content' : `under the rubric "${slug}"`;
  return new Refusal(
    409,
    `The id "${existing.externalId}" is already a case ${how}, which was left as it is`,
  );
}

/** Inside a write: makes a case show the latest verdict from each source. */
export function showLatestVerdicts(platform: Platform, record: CaseRecord): void {
  const latest = (source: string): { id: number; verdict: CaseRecord['product'] } | undefined =>
    platform.store.get(
      'SELECT id, verdict FROM judgments WHERE revision_id = ? AND source = ? ORDER BY created_at DESC, id DESC LIMIT 1',
      record.revisionId,
      source,
    );
  const [product, regrade] = [latest('product'), latest('regrade')];
  refile(platform, record, {
    product: product?.verdict ?? 'none',
    productId: product?.id ?? null,
    regrade: regrade?.verdict ?? 'none',
    regradeId: regrade?.id ?? null,
  });
}

/** The same label gets the same uid in every import, so importing it again adds nothing. */
export function labelUidOf(...facts: unknown[]): string {
  return `import-${hash('sha256', JSON.stringify(facts), 'base64url').slice(0, 22)}`;
}
