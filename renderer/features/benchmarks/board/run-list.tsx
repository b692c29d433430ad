import type { ReactNode } from 'react';
import { Link, navigate } from '#renderer/app/index.ts';
import { type Column, Progress, RelativeTime, Section, Table } from '#renderer/ui/index.ts';
import type { RunView } from '#shared/contracts/benchmarks/benchmarks.ts';
import { runHref } from '../words.ts';

export function RunLink({ run }: { run: RunView }): ReactNode {
  return (
    <Link to={runHref(run)} className="font-medium wrap-anywhere hover:underline">
      {run.name}
    </Link>
  );
}

const COLUMNS: Column<RunView>[] = [
  { header: 'Run', width: '14rem', cell: (run) => <RunLink run={run} /> },
  {
    header: 'State',
    cell: ({ name, message, percentComplete }) =>
      percentComplete === undefined ? (
        <span className="text-muted">{message}</span>
      ) : (
        <Progress label={name} done={percentComplete} total={100} />
      ),
  },
  { header: 'Started', width: '9rem', align: 'right', cell: (run) => <RelativeTime time={run.createdAt} /> },
];

export function RunList({ title, runs }: { title: string; runs: RunView[] }): ReactNode {
  if (runs.length === 0) return null;
  return (
    <Section title={title}>
      <Table
        label={title}
        columns={COLUMNS}
        rows={runs}
        rowKey={(run) => run.benchmarkId}
        onRowClick={(run) => navigate(runHref(run))}
      />
    </Section>
  );
}
