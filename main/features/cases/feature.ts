import type { Feature } from '#platform/feature.ts';
import { handle } from '#platform/http/route.ts';
import {
  countCases,
  getCase,
  listCases,
  logCase,
  logCaseBatch,
  logJudgment,
} from '#shared/contracts/cases/cases.ts';
import { arrayText, objectText } from '#shared/json/text.ts';
import { storeBatch } from './batch.ts';
import { addJudgment, checkJudgedVersion } from './judgments.ts';
import { storeCase } from './log.ts';
import { requireCase } from './records.ts';
import { keepIndex } from './search/indexing.ts';
import { countMatching, selectCases } from './select.ts';
import { caseText, caseTexts, judgmentText } from './view.ts';

const DEFAULT_PAGE_SIZE = 50;

export const cases: Feature = {
  routes: [
    handle(logCase, ({ platform, caller, body, reply }) =>
      platform.store.write(
        () => {
          const { record, outcome } = storeCase(platform, caller.projectId, body);
          if (outcome !== 'created') reply.code(200);
          return caseText(platform.store, record.id);
        },
        { priority: 'low' },
      ),
    ),

    handle(logCaseBatch, async ({ platform, caller, body }) => ({
      results: await storeBatch(platform, caller.projectId, body.cases),
    })),

    handle(getCase, ({ platform: { store }, caller, params }) =>
      caseText(store, requireCase(store, caller.projectId, params.externalId).id),
    ),

    handle(listCases, async ({ platform: { store }, caller, query }) => {
      const { limit = DEFAULT_PAGE_SIZE, cursor } = query;
      const ids = await selectCases(store, caller.projectId, query, {
        limit: limit + 1,
        before: cursor ? Number(cursor) : undefined,
      });
      const nextCursor = ids.length > limit ? String(ids[limit - 1]) : null;
      return objectText({ nextCursor }, { cases: arrayText(caseTexts(store, ids.slice(0, limit))) });
    }),

    handle(countCases, ({ platform, caller, query }) =>
      countMatching(platform.store, caller.projectId, query),
    ),

    handle(logJudgment, ({ platform, caller, params, body }) =>
      platform.store.write(() => {
        const record = requireCase(platform.store, caller.projectId, params.externalId);
        checkJudgedVersion(platform.store, record.rubricId, body.rubricVersion);
        return judgmentText(platform.store, addJudgment(platform, record, { ...body, source: 'product' }));
      }),
    ),
  ],
  schedules: [keepIndex],
};
