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
import { bucketsMatching, sizeOf } from '#features/cases/index.ts';
import { requireRubric, type Rubric, rubricsOf } from '#features/rubrics/index.ts';
import { agreementOfReviewers } from './agreement.ts';
import { dealHand } from './dealing.ts';
import { endLeasesOf } from './offers.ts';
import { overlapOf, overlapPool, saveOverlap } from './overlap.ts';
import { queuesOf } from './queues.ts';

function summarise(store: Store, rubric: Rubric, personId: number): RubricQueues {
  const awaitingSecond = overlapPool(store, rubric.id, personId).size;
  return {
    slug: rubric.slug,
    cases: sizeOf(bucketsMatching(store, rubric.projectId, { rubric: rubric.slug })),
    overlap: overlapOf(store, rubric.id),
    queues: queuesOf(store, rubric).map((queue) => ({
      name: queue.name,
      title: queue.title,
      about: queue.about,
      left: queue.pool().size + (queue.takesOverlap ? awaitingSecond : 0),
    })),
  };
}

export const queueRoutes: Route[] = [
  handle(listQueues, ({ platform: { store }, caller }) => ({
    rubrics: rubricsOf(store, caller.projectId).map((rubric) => summarise(store, rubric, caller.personId)),
  })),

  handle(drawCases, ({ platform, caller: { projectId, personId }, body }) =>
    dealHand(
      platform,
      requireRubric(platform.store, projectId, body.rubric),
      { personId, holder: body.holder },
      body,
    ),
  ),

  handle(releaseCases, ({ platform: { store, events }, caller: { projectId, personId }, body }) =>
    store.write(() => {
      endLeasesOf(store, requireRubric(store, projectId, body.rubric).id, { personId, holder: body.holder });
      events.publish(projectId, 'review');
    }),
  ),

  handle(setOverlap, ({ platform, caller: { projectId, name }, params, body }) =>
    platform.store.write((tx) => {
      saveOverlap(platform, requireRubric(platform.store, projectId, params.slug), body.overlap);
      const action = `Set the overlap of ${params.slug} to ${Math.round(body.overlap * 100)}%`;
      recordAudit(tx, { projectId, kind: 'settings', actor: name, action });
    }),
  ),

  handle(getReviewerAgreement, ({ platform: { store }, caller, params }) =>
    agreementOfReviewers(store, requireRubric(store, caller.projectId, params.slug)),
  ),
];
