import type { Store } from '#platform/store/store.ts';
import { isoTime, type Verdict } from '#shared/contracts/values.ts';
import type { LabelRecord } from '#shared/contracts/review/labels.ts';
import type { SavedView } from '#shared/contracts/review/views.ts';

export interface LabelRow {
  id: number;
  uid: string;
  rubricId: number;
  revision: number;
  revisionId: number;
  verdict: Verdict;
  reason: string | null;
  reviewer: string;
  personId: number | null;
  createdAt: number;
  withdrawnAt: number | null;
  verdictVisible: number | null;
  queue: string | null;
  chance: number | null;
  adjudicates: number;
  wantsSecond: number;
  rubricVersion: number | null;
  rules: string;
  addedVersion: number | null;
  hasView: number;
}

const LABELS_OF_CASE = `
  SELECT id, uid, rubric_id AS rubricId, revision, revision_id AS revisionId, verdict, reason, reviewer,
    person_id AS personId, created_at AS createdAt, withdrawn_at AS withdrawnAt,
    verdict_visible AS verdictVisible, queue, chance, adjudicates, wants_second AS wantsSecond,
    rubric_version AS rubricVersion, rules, added_version AS addedVersion,
    EXISTS (SELECT 1 FROM label_views WHERE label_id = labels.id) AS hasView
  FROM labels WHERE case_id = ?`;

/** Labels on later revisions come later, whenever they were given. */
export function inOrder(labels: readonly LabelRow[]): LabelRow[] {
  return labels.toSorted((a, b) => a.revision - b.revision || a.createdAt - b.createdAt || a.id - b.id);
}

export function labelRows(store: Store, caseId: number): LabelRow[] {
  return inOrder(store.all<LabelRow>(LABELS_OF_CASE, caseId));
}

export function recordOf(label: LabelRow): LabelRecord {
  return {
    id: label.id,
    uid: label.uid,
    verdict: label.verdict,
    reason: label.reason,
    reviewer: label.reviewer,
    revision: label.revision,
    createdAt: isoTime(label.createdAt),
    rules: JSON.parse(label.rules) as string[],
    rubricVersion: label.rubricVersion,
    verdictVisible: label.verdictVisible === null ? null : label.verdictVisible === 1,
    queue: label.queue,
    chance: label.chance,
    adjudicates: label.adjudicates === 1,
    addedRuleInVersion: label.addedVersion,
    hasView: label.hasView === 1,
    withdrawnAt: label.withdrawnAt === null ? null : isoTime(label.withdrawnAt),
  };
}

/** Every label that a case has had, oldest first, withdrawn ones included. */
export function labelHistory(store: Store, caseId: number): LabelRecord[] {
  return labelRows(store, caseId).map(recordOf);
}

export function keptView(store: Store, projectId: number, labelId: number): SavedView | undefined {
  const view = store.value<string>(
    'SELECT view FROM label_views WHERE label_id = ? AND project_id = ?',
    labelId,
    projectId,
  );
  return view === undefined ? undefined : (JSON.parse(view) as SavedView);
}
