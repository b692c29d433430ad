import { handle } from '#platform/http/route.ts';
import { excerpt } from '#shared/checks/describe.ts';
import { getCaseAnswers, getRunGrid, type SuiteAnswer } from '#shared/contracts/suites/answers.ts';
import { found } from '#shared/errors.ts';
import { titleOf } from '#shared/suites/cases.ts';
import { casesOf, entriesOf, requireRun } from './records.ts';

export const answerRoutes = [
  handle(getRunGrid, ({ platform: { store }, caller, params }) => {
    const run = requireRun(store, caller.projectId, params);
    const cases = casesOf(store, run.suiteId, run.revision);
    const columns = entriesOf(store, run.id).map(({ id, model }) => {
      const outcomes = cases.map((): SuiteAnswer['outcome'] | null => null);
      const rows = store.all<Pick<SuiteAnswer, 'outcome'> & { place: number }>(
        'SELECT case_index AS place, outcome FROM suite_answers WHERE entry_id = ?',
        id,
      );
      for (const { place, outcome } of rows) outcomes[place] = outcome;
      return { model, outcomes };
    });
    return { titles: cases.map((each) => excerpt(titleOf(each), 120)), columns };
  }),

  handle(getCaseAnswers, ({ platform: { store }, caller, params }) => {
    const run = requireRun(store, caller.projectId, params);
    return {
      case: found(casesOf(store, run.suiteId, run.revision)[params.index], `Case ${params.index}`),
      answers: store.all<SuiteAnswer & { model: string }>(
        `SELECT model, outcome, reason, answer, a.input_tokens, a.output_tokens, a.cost_micros, a.latency_ms
         FROM suite_entries e JOIN suite_answers a ON a.entry_id = e.id WHERE run_id = ? AND case_index = ? ORDER BY e.id`,
        run.id,
        params.index,
      ),
    };
  }),
];
