import { handle, type ProjectCaller, type Route } from '#platform/http/route.ts';
import type { Tx } from '#platform/store/tx.ts';
import {
  getLabelView,
  getRevision,
  labelCase,
  listLabels,
  saveLabel,
  undoLabel,
  undoPageLabel,
} from '#shared/contracts/review/labels.ts';
import { found, Refusal } from '#shared/errors.ts';
import {
  caseContent,
  type CaseRecord,
  findLabel,
  ignoredIn,
  keptView,
  labelHistory,
  type LabelRow,
  labelRows,
  type NewLabel,
  requireCase,
  revisionSeen,
  withdrawLabel,
} from '#features/cases/index.ts';
import { giveLabel } from './give-label.ts';
import { citedRuleOf, takeBackRule } from './label-rules.ts';
import { resumeLease } from './offers.ts';
import { savePageLabel } from './page-labels.ts';
import { isRuling } from './rulings.ts';

/** People withdraw their own labels, keys those that no person gave in the app, and admins any. */
function labelToWithdraw(
  tx: Tx,
  caller: ProjectCaller,
  { externalId, uid }: { externalId: string; uid: string },
): { record: CaseRecord; label: LabelRow; hasRule: boolean } {
  const record = requireCase(tx, caller.projectId, externalId);
  const label = found(findLabel(tx, record.id, uid), `label "${uid}"`);
  if (caller.role !== 'admin' && label.personId !== caller.personId) {
    throw new Refusal(403, 'Only its reviewer or an admin can withdraw this label');
  }
  return { record, label, hasRule: label.withdrawnAt === null && label.addedVersion !== null };
}

/** A key is believed. A person is held to the same rules as in the app. */
function countsAsRuling(
  tx: Tx,
  caller: ProjectCaller,
  record: CaseRecord,
  given: Pick<NewLabel, 'revision' | 'adjudicates'>,
): boolean {
  const { personId } = caller;
  if (personId === null) return given.adjudicates ?? false;
  const { revisionId } = revisionSeen(tx, record, given.revision);
  return isRuling({ ...caller, personId }, labelRows(tx, record.id), { ...given, revisionId });
}

export const labelRoutes: Route[] = [
  handle(labelCase, ({ platform, caller, params, body, sent, reply }) =>
    platform.store.write((tx) => {
      const { personId, name } = caller;
      const record = requireCase(tx, caller.projectId, params.externalId);
      const added = giveLabel(tx, record, {
        ...body,
        adjudicates: countsAsRuling(tx, caller, record, body),
        personId,
        // Only a key labels on behalf of others.
        reviewer: personId === null ? (body.reviewer ?? name) : name,
      });
      if (!added.isNew) reply.code(200);
      return { ...added.saved, ignored: ignoredIn(sent, body) };
    }),
  ),

  handle(saveLabel, ({ platform, caller, body }) =>
    platform.store.write((tx) => savePageLabel(tx, caller, body)),
  ),

  handle(listLabels, ({ platform: { store }, caller, params }) => ({
    labels: labelHistory(store, requireCase(store, caller.projectId, params.externalId).id),
  })),

  handle(undoLabel, ({ platform, caller, params, query }) =>
    platform.store.write((tx) => {
      const { record, label, hasRule } = labelToWithdraw(tx, caller, params);
      if (hasRule && !query.keepRule) takeBackRule(tx, record, label);
      return { standing: withdrawLabel(tx, record, label.uid).standing };
    }),
  ),

  handle(undoPageLabel, ({ platform, caller, body }) =>
    platform.store.write((tx) => {
      const { record, label, hasRule } = labelToWithdraw(tx, caller, body);
      const keptRule = hasRule ? citedRuleOf(tx, label) : undefined;
      if (hasRule && !keptRule) takeBackRule(tx, record, label);
      withdrawLabel(tx, record, label.uid);
      if (label.queue && label.withdrawnAt === null) {
        resumeLease(tx, { caseId: record.id, revisionId: label.revisionId, personId: caller.personId });
      }
      return { keptRule: keptRule ?? null };
    }),
  ),

  handle(getLabelView, ({ platform, caller, params }) =>
    found(keptView(platform.store, caller.projectId, params.id), 'The view'),
  ),

  handle(getRevision, ({ platform: { store }, caller, params }) => {
    const record = requireCase(store, caller.projectId, params.externalId);
    return caseContent(store, revisionSeen(store, record, params.revision).revisionId)!;
  }),
];
