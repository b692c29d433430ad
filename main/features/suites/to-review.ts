import { handle } from '#platform/http/route.ts';
import { describeCheck, excerpt } from '#shared/checks/describe.ts';
import type { Part } from '#shared/domain/parts.ts';
import { sendFailuresToReview } from '#shared/contracts/suites/answers.ts';
import { jsonTextOf } from '#shared/json/text.ts';
import { LIMITS } from '#shared/limits.ts';
import { transcriptOf } from '#shared/suites/cases.ts';
import { caseView, findCase, storeCase } from '#features/cases/index.ts';
import { findRubric, saveVersion } from '#features/rubrics/index.ts';
import { casesOf, requireRun, requireSuite } from './records.ts';

const INSTRUCTIONS = 'Decide whether the answer is a right and acceptable reply to the prompt.';

const REASON_LENGTH = 500;

function textPart(role: string, whole: string, shareOfCase: number): Part {
  const bytes = LIMITS.caseBytes * shareOfCase;
  // No place in a string takes more than three bytes.
  return { type: 'text', role, text: Buffer.byteLength(whole) <= bytes ? whole : excerpt(whole, bytes / 3) };
}

export const toReviewRoute = handle(sendFailuresToReview, async ({ platform, caller, params, body }) => {
  const { store } = platform;
  const { projectId } = caller;
  const { rubric } = body;
  const suite = requireSuite(store, projectId, params.id);
  const run = requireRun(store, projectId, params);
  const cases = casesOf(store, suite.id, run.revision);
  const failures = await store.read<{ entryId: number; model: string; index: number }>({
    sql: `SELECT e.id AS entryId, model, case_index AS "index" FROM suite_entries e JOIN suite_answers ON entry_id = e.id
          WHERE run_id = ? AND outcome = 'fail' AND model = coalesce(?, model) ORDER BY e.id, case_index`,
    values: [run.id, body.model || null],
  });

  let added = 0;
  let earlierId: number | undefined;
  await store.writeEach(failures, (tx, { entryId, model, index }) => {
    const externalId = `${suite.id}-${entryId}-${index + 1}`;
    const earlier = findCase(tx, projectId, externalId);
    earlierId ??= earlier?.id;
    if (earlier) return;
    if (!findRubric(store, projectId, rubric)) {
      saveVersion(tx, projectId, rubric, {
        instructions: INSTRUCTIONS,
        rules: [],
        author: caller.name,
        current: true,
      });
    }
    const testCase = cases[index]!;
    const { answer, reason } = tx.get<{ answer: string; reason: string }>(
      'SELECT answer, reason FROM suite_answers WHERE entry_id = ? AND case_index = ?',
      entryId,
      index,
    )!;
    const parts = [
      textPart('prompt', transcriptOf(testCase), 0.4),
      textPart('answer', answer, 0.5),
      textPart('expected', `An answer that ${describeCheck(testCase.check)}`, 0.05),
    ];
    const context = jsonTextOf({
      suite: suite.name,
      run: run.id,
      model,
      case: testCase.name ?? index + 1,
      failure: excerpt(reason, REASON_LENGTH),
    });
    storeCase(platform, tx, projectId, { externalId, rubric, parts, context });
    added++;
  });
  const earlierRubric = added === 0 && earlierId ? caseView(store, earlierId)?.rubric : undefined;
  return { rubric: earlierRubric ?? rubric, added, known: failures.length - added };
});
