import { Send, Square } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { setSearch, useAction, useApi, useCan, useSearch } from '#renderer/app/index.ts';
import {
  Button,
  Checkbox,
  Dialog,
  ErrorNote,
  formatCost,
  formatCount,
  formatTime,
  KeyButton,
  Note,
  Progress,
  Section,
  Select,
} from '#renderer/ui/index.ts';
import { getRunGrid } from '#shared/contracts/suites/answers.ts';
import {
  listSuiteRuns,
  type RunView,
  stopSuiteRun,
  type SuiteView,
} from '#shared/contracts/suites/suites.ts';
import { CasePreview, RunGrid } from './grid.tsx';
import { ReviewForm } from './review-form.tsx';
import { SUITE_KEYS } from './keys.ts';

const nameOf = (run: RunView): string => `${formatTime(run.created_at * 1000)} · ${run.status}`;

export function RunsSection({ suite }: { suite: SuiteView }): ReactNode {
  const runs = useApi(listSuiteRuns, { params: { id: suite.id } }).data?.data;
  const chosen = useSearch().run;
  const run = runs?.find(({ id }) => id === chosen) ?? runs?.[0];
  if (!runs) return null;
  return run ? (
    <Run run={run} runs={runs} />
  ) : (
    <Section title="Cases">
      <CasePreview cases={suite.cases} />
    </Section>
  );
}

function Run({ run, runs }: { run: RunView; runs: RunView[] }): ReactNode {
  const [failuresOnly, setFailuresOnly] = useState(false);
  const [isSending, setIsSending] = useState(false);
  const params = { id: run.eval_id, run: run.id };
  const { data: grid, error: gridError } = useApi(getRunGrid, { params }, { keepPrevious: true });
  const stop = useAction(stopSuiteRun);
  const canEdit = useCan('admin');
  const isRunning = run.status === 'running';
  const graded = run.results.reduce((total, result) => total + result.cases_graded, 0);
  // A failed run's message repeats the first of these.
  const hasModelErrors = run.results.some(({ error }) => error !== null);
  const facts = [
    `Revision ${run.revision}`,
    formatCount(graded, 'answer'),
    formatCost(run.cost_micros) + (run.budget_micros === null ? '' : ` of ${formatCost(run.budget_micros)}`),
    run.cause === 'schedule' && 'by the weekly check',
  ];

  const actions = (
    <>
      <Checkbox label="Failures only" className="mr-2" checked={failuresOnly} onChange={setFailuresOnly} />
      <Select
        aria-label="Which run"
        value={run.id}
        onChange={({ target }) => setSearch({ run: target.value })}
      >
        {runs.map((each) => (
          <option key={each.id} value={each.id}>
            {nameOf(each)}
          </option>
        ))}
      </Select>
      {canEdit && isRunning && (
        <Button icon={Square} busy={stop.isPending} onClick={() => stop.mutate({ params })}>
          Stop
        </Button>
      )}
      {canEdit && !isRunning && (
        <KeyButton
          shortcut={SUITE_KEYS.send}
          icon={Send}
          disabled={!grid?.columns.some(({ outcomes }) => outcomes.includes('fail'))}
          onClick={() => setIsSending(true)}
        >
          Send failures to review
        </KeyButton>
      )}
    </>
  );
  return (
    <Section title="Answers" description={facts.filter(Boolean).join(' · ')} actions={actions}>
      {isRunning && (
        <Progress label="Answers graded" done={graded} total={run.case_count * run.results.length} />
      )}
      {run.status === 'stopped' && <Note tone="warn">{run.message}</Note>}
      <ErrorNote
        error={stop.error ?? gridError ?? (run.status === 'failed' && !hasModelErrors && run.message)}
      />
      {run.results.map(
        ({ model, error }) =>
          error && (
            <Note key={model} tone="warn">
              {error}
            </Note>
          ),
      )}
      {grid && <RunGrid run={run} grid={grid} failuresOnly={failuresOnly} />}
      <Dialog
        open={isSending}
        onClose={() => setIsSending(false)}
        title="Send failures to review"
        description="Each failed answer becomes a case, with its prompt and what the check expected."
      >
        <ReviewForm run={run} onClose={() => setIsSending(false)} />
      </Dialog>
    </Section>
  );
}
