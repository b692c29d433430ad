import { formatCost, formatPercent } from '#renderer/ui/index.ts';
import { describeCheck } from '#shared/checks/describe.ts';
import type { SuiteCase, SuiteInput } from '#shared/contracts/suites/suites.ts';
import { type Difference, differencesOf } from '#shared/differences.ts';

function shownCase({ check, ...rest }: SuiteCase): object {
  return { ...rest, answer: describeCheck(check) };
}

/** In the units and words of the editor's own fields. */
function shown({ name, pass_threshold, cases, schedule }: SuiteInput): object {
  return {
    name,
    passThreshold: formatPercent(pass_threshold, 1),
    checkWeekly: schedule?.weekly ?? false,
    weeklyBudget: schedule && formatCost(schedule.budget_micros),
    cases: cases.map(shownCase),
  };
}

export function suiteDifferences(before: SuiteInput, after: SuiteInput): Difference[] {
  return differencesOf(shown(before), shown(after));
}
