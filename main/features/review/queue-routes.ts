import { handle, type Route } from '#platform/http/route.ts';
import type { Store } from '#platform/store/store.ts';
import {
  drawCases,
  getReviewerAgreement,
  listQueues,
  releaseCases,
  type RubricQueues,
  setOverlap,
} from '#shared/contracts/review/queues.ts';
import { recordAudit } from '#features/access/index.ts';
import { type CaseQuery, countCases } from '#features/cases/index.ts';
import { requireRubric, type Rubric, rubricsOf } from '#features/rubrics/index.ts';
import { agreementOfReviewers } from './agreement.ts';
import { dealHand } from './dealing.ts';
import { endLeasesOf } from './offers.ts';
import { overlapOf, overlapQueue, saveOverlap } from './overlap.ts';
import { casesOf, queuesOf } from './queues.ts';

async function summarise(store: Store, rubric: Rubric, personId: number): Promise<RubricQueues> {
  const queues = queuesOf(store, rubric);
  const awaitingSecond = await countCases(store, overlapQueue(rubric, personId).query);
  const sizes = new Map<CaseQuery, number>();
  for (const query of new Set(queues.map((queue) => queue.query)))
    sizes.set(query, await countCases(store, query));
  return {
    slug: rubric.slug,
    cases: await countCases(store, casesOf(rubric)),
    overlap: overlapOf(store, rubric.id),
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
      rubricsOf(store, caller.projectId).map((rubric) => summarise(store, rubric, caller.personId)),
    ),
  })),

  handle(drawCases, ({ platform, caller: { projectId, personId }, body }) =>
    dealHand(
      platform,
      requireRubric(platform.store, projectId, body.rubric),
      { personId, holder: body.holder },
      body,
    ),
  ),

  handle(releaseCases, ({ platform: { store }, caller: { projectId, personId }, body }) =>
    store.write((tx) => {
      endLeasesOf(tx, requireRubric(store, projectId, body.rubric).id, { personId, holder: body.holder });
      tx.publish(projectId, 'review');
    }),
  ),

  handle(setOverlap, ({ platform, caller: { projectId, name }, params, body }) =>
    platform.store.write((tx) => {
      saveOverlap(tx, requireRubric(platform.store, projectId, params.slug), body.overlap);
      const action = `Set the overlap of ${params.slug} to ${Math.round(body.overlap * 100)}%`;
      recordAudit(tx, { projectId, kind: 'settings', actor: name, action });
    }),
  ),

  handle(getReviewerAgreement, ({ platform: { store }, caller, params, query }) =>
    agreementOfReviewers(store, requireRubric(store, caller.projectId, params.slug), query.page),
  ),
];
