import type { Platform } from '#platform/platform.ts';
import type { Store } from '#platform/store/store.ts';
import type { Standing } from '#shared/contracts/cases/cases.ts';
import { type CaseRecord, refile } from '#features/cases/index.ts';
import type { LabelRow } from './history.ts';
import { recordDraw } from './random-labels.ts';

type Author = Pick<LabelRow, 'personId' | 'reviewer'>;

/** A person stays one reviewer when renamed. Labels from elsewhere have only a name. */
function isSameReviewer(a: Author, b: Author): boolean {
  if (a.personId !== null && b.personId !== null) return a.personId === b.personId;
  return a.reviewer.toLowerCase() === b.reviewer.toLowerCase();
}

export function liveOn(labels: readonly LabelRow[], revisionId: number): LabelRow[] {
  return labels.filter((label) => label.revisionId === revisionId && label.withdrawnAt === null);
}

export function latestOfEach(labels: readonly LabelRow[]): LabelRow[] {
  const latest: LabelRow[] = [];
  for (const label of labels.toReversed()) {
    if (!latest.some((later) => isSameReviewer(later, label))) latest.push(label);
  }
  return latest.toReversed();
}

/** What each reviewer now holds of a revision. An adjudication replaces all that came before it. */
export function opinionsOn(labels: readonly LabelRow[], revisionId: number): LabelRow[] {
  const live = liveOn(labels, revisionId);
  const settledAt = live.findLastIndex((label) => label.adjudicates);
  return latestOfEach(live.slice(Math.max(0, settledAt)));
}

function standingOf(record: CaseRecord, labels: readonly LabelRow[], counting?: LabelRow): Standing {
  if (!counting) return 'unlabelled';
  if (counting.revisionId !== record.revisionId) return 'changed';
  if (opinionsOn(labels, record.revisionId).some(({ verdict }) => verdict !== counting.verdict)) {
    return 'disputed';
  }
  const live = liveOn(labels, record.revisionId);
  const isAlone = live.every((label) => isSameReviewer(label, counting));
  return isAlone && live.some((label) => label.wantsSecond) ? 'needs-second' : 'labelled';
}

function recordWait(store: Store, record: CaseRecord, labels: readonly LabelRow[]): void {
  store.run('DELETE FROM second_opinions WHERE case_id = ?', record.id);
  if (record.standing !== 'needs-second') return;
  const first = liveOn(labels, record.revisionId).find((label) => label.wantsSecond)!;
  store.run(
    'INSERT INTO second_opinions (case_id, project_id, rubric_id, person_id) VALUES (?, ?, ?, ?)',
    record.id,
    record.projectId,
    record.rubricId,
    first.personId ?? 0,
  );
}

/** Inside a write: works out from all of a case's labels which one counts and where the case stands. */
export function settle(platform: Platform, record: CaseRecord, labels: readonly LabelRow[]): CaseRecord {
  const counting = labels.findLast(
    (label) => label.withdrawnAt === null && label.rubricId === record.rubricId,
  );
  const settled = refile(platform, record, {
    labelId: counting?.id ?? null,
    label: counting?.revisionId === record.revisionId ? counting.verdict : 'none',
    standing: standingOf(record, labels, counting),
  });
  if (labels.some((label) => label.queue !== null)) {
    recordDraw(platform.store, settled, liveOn(labels, record.revisionId));
    recordWait(platform.store, settled, labels);
  }
  platform.events.publish(record.projectId, 'labels');
  return settled;
}
