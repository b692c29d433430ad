import { Bug, Play } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useApi, useCan, useKeys } from '#renderer/app/index.ts';
import { Button, Dialog, EmptyState, ErrorNote, Page } from '#renderer/ui/index.ts';
import { listBenchmarkRuns } from '#shared/contracts/benchmarks/benchmarks.ts';
import { KEYS } from '../keys.ts';
import { Board } from './board.tsx';
import { RunList } from './run-list.tsx';
import { Sets } from './sets.tsx';
import { StartForm } from './start-form.tsx';

export function BenchmarksPage(): ReactNode {
  const { data, error } = useApi(listBenchmarkRuns);
  const isAdmin = useCan('admin');
  const [isStarting, setStarting] = useState(false);
  useKeys([{ ...KEYS.start, enabled: isAdmin, run: () => setStarting(true) }]);
  const startButton = isAdmin && (
    <Button variant="primary" icon={Play} action={KEYS.start.id} onClick={() => setStarting(true)}>
      Start a run
    </Button>
  );
  const runs = data?.runs ?? [];
  return (
    <Page
      title="Benchmarks"
      description="How well a model finds the bugs in pull requests, on a fixed harness."
      actions={runs.length > 0 && startButton}
    >
      <ErrorNote error={error} />
      {data?.runs.length === 0 && (
        <EmptyState icon={Bug} title="No runs yet" action={startButton}>
          {isAdmin ? 'Point' : 'An admin can point'} Assay at a model endpoint that supports tools, to learn
          its recall, precision and cost.
        </EmptyState>
      )}
      <RunList title="Running" runs={runs.filter(({ status }) => status === 'running')} />
      <Board runs={runs} />
      <RunList title="Errored" runs={runs.filter(({ status }) => status === 'errored')} />
      {data && <Sets />}
      <Dialog open={isStarting} onClose={() => setStarting(false)} title="Start a run" size="lg">
        <StartForm onCancel={() => setStarting(false)} />
      </Dialog>
    </Page>
  );
}
