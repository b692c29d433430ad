import { randomUUID } from 'node:crypto';
import type { Platform } from '#platform/platform.ts';
import type { Store } from '#platform/store/store.ts';
import type { Verdict } from '#shared/contracts/values.ts';
import type { LabelRecord, SavedLabel } from '#shared/contracts/review/labels.ts';
import type { SavedView } from '#shared/contracts/review/views.ts';
import { found } from '#shared/errors.ts';
import type { CaseRecord } from '#features/cases/index.ts';
import { recordPanel } from './agreement.ts';
import { inOrder, type LabelRow, labelRows, recordOf } from './history.ts';
import { addReasonAsRule, takeBackRule } from './label-rules.ts';
import { settle } from './standing.ts';

interface NewLabel {
  verdict: Verdict;
  reviewer: string;
  reason?: string | null;
  /** Unique within the case. A label whose uid is there already is not added again. */
  uid?: string | null;
  /** By default, the current one. */
  revision?: number | null;
  createdAt?: number;
  personId?: number | null;
  addAsRule?: boolean | null;
  /** The text of each rule cited. */
  rules?: string[] | null;
  rubricVersion?: number | null;
  verdictVisible?: boolean | null;
  queue?: string | null;
  chance?: number | null;
  adjudicates?: boolean | null;
  wantsSecond?: boolean;
  view?: SavedView | null;
}

interface AddedLabel {
  label: LabelRecord;
  /** The case as it now stands. Pass this one to any further change in the same write. */
  record: CaseRecord;
  isNew: boolean;
  /** Why `addAsRule` added no rule. */
  ruleNote: string | null;
}

const INSERT = `
  INSERT INTO labels (project_id, case_id, rubric_id, revision, revision_id, uid, verdict, reviewer, person_id,
    created_at, verdict_visible, queue, chance, adjudicates, wants_second, rubric_version, rules, added_version, reason)
  VALUES (?, ?, @rubricId, @revision, @revisionId, @uid, @verdict, @reviewer, @personId, @createdAt,
    @verdictVisible, @queue, @chance, @adjudicates, @wantsSecond, @rubricVersion, @rules, @addedVersion, @reason)`;

type Seen = Pick<LabelRow, 'revision' | 'revisionId' | 'rubricId'>;

function revisionSeen(store: Store, record: CaseRecord, revision: number): Seen {
  if (revision === record.revision) return record;
  const row = store.get<Seen>(
    'SELECT revision, id AS revisionId, rubric_id AS rubricId FROM revisions WHERE case_id = ? AND revision = ?',
    record.id,
    revision,
  );
  return found(row, `revision ${revision} of "${record.externalId}"`);
}

/** Inside a write: appends a label. `record` must have been read in this write. */
export function addLabel(platform: Platform, record: CaseRecord, given: NewLabel): AddedLabel {
  const { store } = platform;
  const earlier = labelRows(store, record.id);
  const repeated = earlier.find((label) => label.uid === given.uid);
  if (repeated) return { label: recordOf(repeated), record, isNew: false, ruleNote: null };

  const { revision, revisionId, rubricId } = revisionSeen(store, record, given.revision ?? record.revision);
  const { verdict, reviewer } = given;
  const reason = given.reason?.trim() ? given.reason : null;
  const outcome = given.addAsRule
    ? addReasonAsRule(platform, record, { rubricId, verdict, reviewer, reason })
    : {};
  const cited = new Set(given.rules);
  if (outcome.rule) cited.add(outcome.rule);
  const label: LabelRow = {
    id: 0,
    uid: given.uid ?? randomUUID(),
    rubricId,
    revision,
    revisionId,
    verdict,
    reason,
    reviewer,
    personId: given.personId ?? null,
    // A label given now is the latest, even beside one from a clock that ran ahead.
    createdAt: given.createdAt ?? earlier.reduce((time, each) => Math.max(time, each.createdAt), Date.now()),
    withdrawnAt: null,
    verdictVisible: given.verdictVisible == null ? null : Number(given.verdictVisible),
    queue: given.queue ?? null,
    chance: given.chance ?? null,
    adjudicates: given.adjudicates ? 1 : 0,
    wantsSecond: given.wantsSecond ? 1 : 0,
    rubricVersion: given.rubricVersion ?? null,
    rules: JSON.stringify([...cited]),
    addedVersion: outcome.addedVersion ?? null,
    hasView: given.view ? 1 : 0,
  };
  label.id = store.insert(INSERT, record.projectId, record.id, label);
  if (given.view) {
    store.run(
      'INSERT INTO label_views (label_id, project_id, view) VALUES (?, ?, ?)',
      label.id,
      record.projectId,
      JSON.stringify(given.view),
    );
  }
  const labels = inOrder([...earlier, label]);
  recordPanel(store, record.projectId, labels, label);
  return {
    label: recordOf(label),
    record: settle(platform, record, labels),
    isNew: true,
    ruleNote: outcome.note ?? null,
  };
}

/**
 * Inside a write: withdraws a label, with the rule that it added, and returns the case as it then
 * stands. A label that is unknown or already withdrawn changes nothing.
 */
export function withdrawLabel(
  platform: Platform,
  record: CaseRecord,
  uid: string,
  at = Date.now(),
): CaseRecord {
  const labels = labelRows(platform.store, record.id);
  const label = labels.find((each) => each.uid === uid && each.withdrawnAt === null);
  if (!label) return record;
  label.withdrawnAt = at;
  platform.store.run('UPDATE labels SET withdrawn_at = ? WHERE id = ?', at, label.id);
  if (label.addedVersion !== null) takeBackRule(platform, record, label);
  recordPanel(platform.store, record.projectId, labels, label);
  return settle(platform, record, labels);
}

export function savedLabelOf({ label, record, ruleNote }: AddedLabel): SavedLabel {
  return { ...label, externalId: record.externalId, standing: record.standing, ruleNote };
}
