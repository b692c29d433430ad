import type { Platform } from '#platform/platform.ts';
import type { Store } from '#platform/store/store.ts';
import type { CaseInput } from '#shared/contracts/cases/cases.ts';
import { Refusal } from '#shared/errors.ts';
import type { JsonText } from '#shared/json/text.ts';
import { requireRubric } from '#features/rubrics/index.ts';
import { enterBucket, refile } from './buckets.ts';
import { type CheckedContent, checkContent } from './content.ts';
import { addJudgment, checkJudgedVersion, insertJudgment, repeatsProductVerdict } from './judgments.ts';
import { type CaseRecord, type Filing, findCase } from './records.ts';
import { markForIndexing } from './search/indexing.ts';

export interface Logged {
  record: CaseRecord;
  outcome: 'created' | 'revised' | 'unchanged';
}

export interface LogOptions {
  /** Refuse with a 409 where the id has other content, instead of making a revision. */
  keepExisting?: boolean;
  createdAt?: number;
}

interface NewRevision {
  projectId: number;
  rubricId: number;
  content: CheckedContent;
  context: JsonText | null;
  createdAt: number;
}

/** Inside a write: stores a case, or updates the one that has its id. A Refusal leaves nothing behind. */
export function storeCase(
  platform: Platform,
  projectId: number,
  input: CaseInput,
  options: LogOptions = {},
): Logged {
  const content = checkContent(input);
  const save = (): Logged => saveCase(platform, projectId, input, content, options);
  // Only a URL can be refused once rows are written, and a savepoint is a tenth of a case's cost.
  return content.urls.length > 0 ? platform.store.attempt(save) : save();
}

function saveCase(
  platform: Platform,
  projectId: number,
  input: CaseInput,
  content: CheckedContent,
  options: LogOptions,
): Logged {
  const { store } = platform;
  const rubricId = requireRubric(store, projectId, input.rubric).id;
  if (input.judgment) checkJudgedVersion(store, rubricId, input.judgment.rubricVersion);
  const context = input.context === 'null' ? null : (input.context ?? null);
  const revision = { projectId, rubricId, content, context, createdAt: options.createdAt ?? Date.now() };

  const existing = findCase(store, projectId, input.externalId);
  if (!existing) return { record: create(platform, input, revision), outcome: 'created' };

  const stored = store.get<{ parts: string; context: JsonText | null }>(
    'SELECT parts, context FROM revisions WHERE id = ?',
    existing.revisionId,
  )!;
  if (input.context === undefined) revision.context = stored.context;
  const isSame = stored.parts === content.text && existing.rubricId === rubricId;
  if (!isSame && options.keepExisting) {
    throw new Refusal(409, `externalId "${input.externalId}" is already a case with other content`, {
      field: 'externalId',
    });
  }
  if (isSame && revision.context !== stored.context) {
    store.run('UPDATE revisions SET context = ? WHERE id = ?', revision.context, existing.revisionId);
    platform.events.publish(projectId, 'cases');
  }
  let record = isSame ? existing : revise(platform, existing, revision);
  markForIndexing(store, record.id);
  if (input.judgment && !repeatsProductVerdict(store, record, input.judgment)) {
    addJudgment(platform, record, { ...input.judgment, source: 'product', createdAt: revision.createdAt });
    record = findCase(store, projectId, input.externalId)!;
  }
  return { record, outcome: isSame ? 'unchanged' : 'revised' };
}

function create(platform: Platform, { externalId, judgment }: CaseInput, revision: NewRevision): CaseRecord {
  const { store } = platform;
  const { projectId, rubricId, createdAt } = revision;
  const product = judgment?.verdict ?? 'none';
  const filing: Filing = { rubricId, standing: 'unlabelled', label: 'none', product, regrade: 'none' };
  const bucketId = enterBucket(store, projectId, filing);
  const id = store.insert(
    'INSERT INTO cases (project_id, external_id, rubric_id, bucket_id, revision, created_at) VALUES (?, ?, ?, ?, 1, ?)',
    projectId,
    externalId,
    rubricId,
    bucketId,
    createdAt,
  );
  const revisionId = insertRevision(platform, id, 1, revision);
  const productId = judgment
    ? linkFirstJudgment(
        store,
        id,
        insertJudgment(store, projectId, revisionId, { ...judgment, source: 'product', createdAt }),
      )
    : null;
  markForIndexing(store, id);
  platform.events.publish(projectId, 'cases');
  return {
    id,
    projectId,
    externalId,
    bucketId,
    revision: 1,
    revisionId,
    labelId: null,
    productId,
    regradeId: null,
    ...filing,
  };
}

function linkFirstJudgment(store: Store, caseId: number, judgmentId: number): number {
  store.run('UPDATE cases SET product_id = ? WHERE id = ?', judgmentId, caseId);
  return judgmentId;
}

function revise(platform: Platform, record: CaseRecord, revision: NewRevision): CaseRecord {
  const number = record.revision + 1;
  // A label given under another rubric says nothing about this one.
  const labelId = record.rubricId === revision.rubricId ? record.labelId : null;
  return refile(platform, record, {
    rubricId: revision.rubricId,
    revision: number,
    revisionId: insertRevision(platform, record.id, number, revision),
    standing: labelId === null ? 'unlabelled' : 'changed',
    label: 'none',
    labelId,
    product: 'none',
    productId: null,
    regrade: 'none',
    regradeId: null,
  });
}

function insertRevision(
  { store, media }: Platform,
  caseId: number,
  number: number,
  revision: NewRevision,
): number {
  const { projectId, rubricId, content, context, createdAt } = revision;
  const id = store.insert(
    'INSERT INTO revisions (project_id, case_id, revision, rubric_id, parts, context, created_at) VALUES (?, ?, ?, ?, ?, ?, ?)',
    projectId,
    caseId,
    number,
    rubricId,
    content.text,
    context,
    createdAt,
  );
  if (content.urls.length > 0) media.claim(store, projectId, id, content.urls);
  return id;
}
