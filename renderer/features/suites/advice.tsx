import type { ReactNode } from 'react';
import { Note } from '#renderer/ui/index.ts';
import type { Suggestion, SuiteSummary } from '#shared/contracts/suites/suites.ts';

function whyNoRoute({ route, evidence, suggestions }: SuiteSummary): string {
  const reasons = suggestions.map(({ reason }) => reason);
  if (reasons.includes('never_run')) return 'It has no complete run yet.';
  if (evidence.length > 0) return 'No model reaches the threshold. Lower it, or run another model.';
  if (reasons.includes('cases_changed')) return 'The cases changed after the last run. Run it again.';
  const lost = route.excluded.filter(({ reason }) => reason !== 'untested');
  const causes = lost.map(({ model, message }) => `${model} is left out. ${message}.`);
  return [...causes, 'Run it again.'].join(' ');
}

function tipFor({ reason, models = [] }: Suggestion): string | string[] {
  if (reason === 'prices_changed') return `The price of ${models.join(', ')} has moved since the last run.`;
  if (reason === 'new_models') return `Not tried yet, and may be cheaper: ${models.join(', ')}.`;
  return [];
}

/** Says when calls to the suite's route fail, and what a new run could gain. */
export function Advice({ suite }: { suite: SuiteSummary }): ReactNode {
  const tips = suite.active_run ? [] : suite.suggestions.flatMap(tipFor);
  return (
    <>
      {suite.route.pick === null && (
        <Note tone={suite.last_run ? 'warn' : 'accent'}>
          This suite routes to nothing{suite.active_run ? ' until a model passes.' : `. ${whyNoRoute(suite)}`}
        </Note>
      )}
      {tips.length > 0 && <Note tone="accent">{tips.join(' ')}</Note>}
    </>
  );
}
