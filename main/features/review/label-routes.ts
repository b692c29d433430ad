import { handle, type ProjectCaller, type Route } from '#platform/http/route.ts';
import {
  getLabelView,
  getRevision,
  labelCase,
  listLabels,
  saveLabel,
  undoLabel,
} from '#shared/contracts/review/labels.ts';
import { found, Refusal } from '#shared/errors.ts';
import {
  caseContent,
  findLabel,
  keptView,
  labelHistory,
  type LabelRow,
  requireCase,
  withdrawLabel,
} from '#features/cases/index.ts';
import { giveLabel } from './give-label.ts';
import { takeBackRule } from './label-rules.ts';
import { savePageLabel } from './page-labels.ts';

/** People withdraw their own labels, keys those that no person gave in the app, and admins any. */
function mayWithdraw(caller: ProjectCaller, label: LabelRow): boolean {
  return caller.role === 'admin' || label.personId === caller.personId;
}

export const labelRoutes: Route[] = [
  handle(labelCase, ({ platform, caller, params, body, reply }) =>
    platform.store.write((tx) => {
      const { personId, name } = caller;
      const added = giveLabel(tx, requireCase(tx, caller.projectId, params.externalId), {
        ...body,
        personId,
        // Only a key labels on behalf of others.
        reviewer: personId === null ? (body.reviewer ?? name) : name,
      });
      if (!added.isNew) reply.code(200);
      return added.saved;
    }),
  ),

  handle(saveLabel, ({ platform, caller, body }) =>
    platform.store.write((tx) => savePageLabel(tx, caller, body)),
  ),

  handle(listLabels, ({ platform: { store }, caller, params }) => ({
    labels: labelHistory(store, requireCase(store, caller.projectId, params.externalId).id),
  })),

  handle(undoLabel, ({ platform, caller, params }) =>
    platform.store.write((tx) => {
      const record = requireCase(tx, caller.projectId, params.externalId);
      const label = found(findLabel(tx, record.id, params.uid), `label "${params.uid}"`);
      if (!mayWithdraw(caller, label)) {
        throw new Refusal(403, 'Only its reviewer or an admin can withdraw this label');
      }
      if (label.withdrawnAt === null && label.addedVersion !== null) takeBackRule(tx, record, label);
      return { standing: withdrawLabel(tx, record, params.uid).standing };
    }),
  ),

  handle(getLabelView, ({ platform, caller, params }) =>
    found(keptView(platform.store, caller.projectId, params.id), 'The view'),
  ),

  handle(getRevision, ({ platform: { store }, caller, params }) => {
    const revisionId = store.value<number>(
      'SELECT id FROM revisions WHERE case_id = ? AND revision = ?',
      requireCase(store, caller.projectId, params.externalId).id,
      params.revision,
    );
    return caseContent(store, found(revisionId, `revision ${params.revision}`))!;
  }),
];
