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
import { contentText, requireCase } from '#features/cases/index.ts';
import { keptView, labelHistory, type LabelRow, labelRows } from './history.ts';
import { addLabel, savedLabelOf, withdrawLabel } from './labels.ts';
import { savePageLabel } from './page-labels.ts';

/** People withdraw their own labels, keys those that no person gave in the app, and admins any. */
function mayWithdraw(caller: ProjectCaller, label: LabelRow): boolean {
  return caller.role === 'admin' || label.personId === caller.personId;
}

export const labelRoutes: Route[] = [
  handle(labelCase, ({ platform, caller, params, body, reply }) =>
    platform.store.write(() => {
      const { personId, name } = caller;
      const added = addLabel(platform, requireCase(platform.store, caller.projectId, params.externalId), {
        ...body,
        personId,
        // Only a key labels on behalf of others.
        reviewer: personId === null ? (body.reviewer ?? name) : name,
      });
      if (!added.isNew) reply.code(200);
      return savedLabelOf(added);
    }),
  ),

  handle(saveLabel, ({ platform, caller, body }) =>
    platform.store.write(() => savePageLabel(platform, caller, body)),
  ),

  handle(listLabels, ({ platform: { store }, caller, params }) => ({
    labels: labelHistory(store, requireCase(store, caller.projectId, params.externalId).id),
  })),

  handle(undoLabel, ({ platform, caller, params }) =>
    platform.store.write(() => {
      const record = requireCase(platform.store, caller.projectId, params.externalId);
      const label = labelRows(platform.store, record.id).find(({ uid }) => uid === params.uid);
      if (!mayWithdraw(caller, found(label, `label "${params.uid}"`))) {
        throw new Refusal(403, 'Only its reviewer or an admin can withdraw this label');
      }
      return { standing: withdrawLabel(platform, record, params.uid).standing };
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
    return contentText(store, found(revisionId, `revision ${params.revision}`))!;
  }),
];
