import type { ReactNode } from 'react';
import { useAction, useApi, useCan, useParams } from '#renderer/app/index.ts';
import {
  Button,
  Card,
  ErrorNote,
  formatTime,
  Note,
  Page,
  Progress,
  Section,
  toastError,
} from '#renderer/ui/index.ts';
import { BUILT_IN_SET, cancelBenchmarkRun } from '#shared/contracts/benchmarks/runs.ts';
import { inspectBenchmarkRun, type RunView } from '#shared/contracts/benchmarks/benchmarks.ts';
import { SendButton } from '../send-button.tsx';
import { BUILT_IN_CAVEAT, conditionsOf } from '../words.ts';
import { Figures } from './figures.tsx';
import { RecordTable } from './record-table.tsx';
import { RunActions } from './run-actions.tsx';

const PARENT = { to: '/benchmarks', title: 'Benchmarks' };

function Following({ run: { benchmarkId, percentComplete = 0 } }: { run: RunView }): ReactNode {
  const cancel = useAction(cancelBenchmarkRun);
  return (
    <Card className="flex items-center gap-4 p-4">
      <span className="w-28 font-medium">
        {percentComplete === 0 ? 'Starting' : `${percentComplete}% reviewed`}
      </span>
      <Progress
        label="Reviews"
        done={percentComplete}
        total={percentComplete === 0 ? 0 : 100}
        className="flex-1"
      />
      {useCan('admin') && (
        <Button
          busy={cancel.isPending}
          onClick={() => cancel.mutate({ params: { benchmarkId } }, { onError: toastError })}
        >
          Cancel run
        </Button>
      )}
    </Card>
  );
}

export function RunPage(): ReactNode {
  const { benchmarkId } = useParams<'benchmarkId'>();
  const { data, error } = useApi(inspectBenchmarkRun, { params: { benchmarkId } });
  const isAdmin = useCan('admin');
  if (!data) {
    return (
      <Page title="Run" parent={PARENT}>
        <ErrorNote error={error} />
      </Page>
    );
  }
  const { run, records } = data;
  const hasDraws = records.some(({ scored, errored }) => scored + errored > 0);
  return (
    <Page
      title={run.name}
      parent={PARENT}
      description={`${conditionsOf(run)} · ${formatTime(run.createdAt)}`}
      actions={
        <>
          {records.some(({ findings }) => findings > 0) && <SendButton benchmarkId={benchmarkId} />}
          {isAdmin && <RunActions run={run} />}
        </>
      }
    >
      {run.status === 'running' && <Following run={run} />}
      {run.message && <Note tone="warn">{run.message}</Note>}
      {run.comparabilityNote && <Note tone="warn">{run.comparabilityNote}</Note>}
      {run.results && <Figures run={run} results={run.results} />}
      {(hasDraws || run.status === 'running') && (
        <Section title="Pull requests" description={run.setName === BUILT_IN_SET && BUILT_IN_CAVEAT}>
          <RecordTable run={run} records={records} />
        </Section>
      )}
    </Page>
  );
}
