import { handle, type Route } from '#platform/http/route.ts';
import type { Store } from '#platform/store/store.ts';
import {
  countFilterQueues,
  drawCases,
  getReviewerAgreement,
  listQueues,
  releaseCases,
  type RubricQueues,
  setOverlap,
  setShownFields,
} from '#shared/contracts/review/queues.ts';
import { refuseIfChanged } from '#shared/starting-point.ts';
import { recordAudit } from '#features/access/index.ts';
import { type CaseQuery, countCases, countCasesByStatus, totalOf } from '#features/cases/index.ts';
import { requireRubric, type Rubric, rubricsOf } from '#features/rubrics/index.ts';
import { agreementOfReviewers } from './agreement.ts';
import { dealHand, releaseHand } from './dealing.ts';
import { countAwaitingSecond } from './overlap.ts';
import { casesOf, namesLabels, queuesOf } from './queues.ts';
import type { Reviewer } from './rulings.ts';
import { fullNamesOf, saveSettings, settingsOf } from './settings.ts';

async function summarise(store: Store, rubric: Rubric, reviewer: Reviewer): Promise<RubricQueues> {
  const queues = queuesOf(store, rubric, reviewer);
  const awaitingSecond = await countAwaitingSecond(store, rubric, reviewer.personId);
  const sizes = new Map<CaseQuery, number>();
  for (const query of new Set(queues.map((queue) => queue.query)))
    sizes.set(query, await countCases(store, query));
  return {
    slug: rubric.slug,
    cases: await countCases(store, casesOf(rubric)),
    ...settingsOf(store, rubric.id),
    queues: queues.map(({ name, title, about, query, takesOverlap }) => ({
      name,
      title,
      about,
      left: sizes.get(query)! + (takesOverlap ? awaitingSecond : 0),
    })),
  };
}

export const queueRoutes: Route[] = [
  handle(listQueues, async ({ platform: { store }, caller }) => ({
    rubrics: await Promise.all(
      rubricsOf(store, caller.projectId).map((rubric) => summarise(store, rubric, caller)),
    ),
  })),

  handle(countFilterQueues, async ({ platform: { store }, caller: { projectId }, query }) => {
    const counts = await countCasesByStatus(store, { ...query, projectId });
    const offersAll = namesLabels(query);
    const rubrics = rubricsOf(store, projectId).map(({ id, slug }) => {
      const own = counts.filter(({ rubricId }) => rubricId === id);
      return {
        slug,
        matches: totalOf(own),
        offered: totalOf(own, ({ label }) => offersAll || label === 'none'),
      };
    });
    return { rubrics: rubrics.filter(({ matches }) => matches > 0) };
  }),

  handle(drawCases, ({ platform, caller, body }) =>
    dealHand(platform, requireRubric(platform.store, caller.projectId, body.rubric), caller, body),
  ),

  handle(releaseCases, ({ platform: { store }, caller: { projectId, personId }, body }) =>
    releaseHand(
      store,
      requireRubric(store, projectId, body.rubric),
      { personId, holder: body.holder },
      body.keep,
    ),
  ),

  handle(setShownFields, async ({ platform: { store }, caller: { projectId, name }, params, body }) => {
    const rubric = requireRubric(store, projectId, params.slug);
    const fields = await fullNamesOf(store, rubric, body.fields);
    await store.write((tx) => {
      refuseIfChanged(body.startedFrom, { fields: settingsOf(tx, rubric.id).shownFields }, 'This list');
      saveSettings(tx, rubric, { shownFields: fields });
      const action = `Set the fields that always show in ${rubric.slug} to ${fields.join(', ') || 'none'}`;
      recordAudit(tx, { projectId, kind: 'settings', actor: name, action });
    });
  }),

  handle(setOverlap, ({ platform, caller: { projectId, name }, params, body }) =>
    platform.store.write((tx) => {
      saveSettings(tx, requireRubric(tx, projectId, params.slug), { overlap: body.overlap });
      const action = `Set the overlap of ${params.slug} to ${Math.round(body.overlap * 100)}%`;
      recordAudit(tx, { projectId, kind: 'settings', actor: name, action });
    }),
  ),

  handle(getReviewerAgreement, ({ platform: { store }, caller, params, query }) =>
    agreementOfReviewers(store, requireRubric(store, caller.projectId, params.slug), query.page),
  ),
];
