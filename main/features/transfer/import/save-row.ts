import { Refusal } from '#shared/errors.ts';
import { addJudgment, type CaseRecord, findCase, type Logged, storeCase } from '#features/cases/index.ts';
import { addLabel, labelHistory } from '#features/review/index.ts';
import type { RowCase, RowLabel } from '../read/incoming.ts';
import { type Added, clash, labelUidOf, type Saving } from './saving.ts';
import { wasAdded } from './spans.ts';

const UNNAMED_REVIEWER = 'Imported';

/** Inside a write. A verdict is taken to be of `rubricVersion`. */
export function saveRow(saving: Saving, row: RowCase, rubricVersion: number): Added {
  const {
    platform,
    record: { projectId },
    plan,
  } = saving;
  const { store } = platform;
  const { externalId, parts, context } = row;
  const judgment = row.verdict && { ...row.verdict, rubricVersion };
  const input = { externalId, rubric: plan.rubric!, parts };
  const existing = findCase(store, projectId, externalId);

  let logged: Logged;
  try {
    // A case that is there already keeps its context.
    logged = storeCase(platform, projectId, existing ? input : { ...input, context, judgment }, {
      keepExisting: true,
    });
  } catch (error) {
    throw existing && error instanceof Refusal && error.status === 409
      ? clash(store, existing, input.rubric)
      : error;
  }
  let { record } = logged;
  const added = { cases: existing ? 0 : 1, labels: 0, verdicts: !existing && judgment ? 1 : 0 };

  if (existing && judgment && !hasVerdict(saving, record, judgment)) {
    addJudgment(platform, record, { ...judgment, source: 'product' });
    record = findCase(store, projectId, externalId)!;
    added.verdicts++;
  }
  for (const label of row.labels) {
    const outcome = saveLabel(saving, record, label);
    record = outcome.record;
    if (outcome.isNew) added.labels++;
  }
  return added;
}

/** Under any version, since the rubric may have moved on between two imports of one file. */
function hasVerdict(
  { platform }: Saving,
  record: CaseRecord,
  { verdict, reasons }: NonNullable<RowCase['verdict']>,
): boolean {
  const sql =
    "SELECT 1 FROM judgments WHERE revision_id = ? AND source = 'product' AND verdict = ? AND reasons = ?";
  return platform.store.value(sql, record.revisionId, verdict, JSON.stringify(reasons)) !== undefined;
}

function saveLabel(saving: Saving, record: CaseRecord, label: RowLabel): ReturnType<typeof addLabel> {
  const { platform, plan } = saving;
  const reviewer = label.reviewer ?? plan.labelledBy ?? nextUnnamedReviewer(saving, record);
  const uid = labelUidOf(
    record.revision,
    reviewer.toLowerCase(),
    label.verdict,
    label.reason,
    label.adjudicates,
  );
  const outcome = addLabel(platform, record, { ...label, reviewer, uid });
  if (outcome.isNew || !isFromThisImport(saving, outcome.label.id)) return outcome;
  // The reviewer said this, then something else, and now this again.
  const latest = labelHistory(platform.store, record.id).findLast((each) => each.reviewer === reviewer);
  return latest?.verdict === label.verdict ? outcome : addLabel(platform, record, { ...label, reviewer });
}

function isFromThisImport({ platform: { store }, record, labelsBefore }: Saving, labelId: number): boolean {
  return labelId > labelsBefore || wasAdded(store, record.id, 'labels', labelId);
}

/** Several rows for one case are several reviewers' labels, even with no names. */
function nextUnnamedReviewer({ platform, record }: Saving, { id }: CaseRecord): string {
  const count =
    platform.store.value<number>(
      'SELECT labels FROM import_tallies WHERE case_id = ? AND import_id = ?',
      id,
      record.id,
    ) ?? 0;
  platform.store.run(
    'REPLACE INTO import_tallies VALUES (?, ?, ?, ?)',
    id,
    record.projectId,
    record.id,
    count + 1,
  );
  return count === 0 ? UNNAMED_REVIEWER : `${UNNAMED_REVIEWER} ${count + 1}`;
}
