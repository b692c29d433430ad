import type { ReactNode } from 'react';
import { navigate, setSearch, useSearch } from '#renderer/app/index.ts';
import {
  type Column,
  formatCount,
  formatPercent,
  IntervalBar,
  Note,
  Section,
  Select,
  Table,
} from '#renderer/ui/index.ts';
import { scoresOf } from '#shared/benchmarks/scores.ts';
import type { RunView } from '#shared/contracts/benchmarks/benchmarks.ts';
import { conditionsOf, costOf, duration, runHref } from '../words.ts';
import { CostChart, type ScoredRun } from './cost-chart.tsx';
import { RunLink } from './run-list.tsx';

function boardOf(run: RunView): string {
  return `${run.benchmarkDatasetId.slice(0, 12)}-${run.benchmarkHarnessVersion.slice(0, 12)}`;
}

function RunName({ run }: { run: ScoredRun }): ReactNode {
  const { k, effectiveModel, errorRate } = run.results;
  return (
    <>
      <RunLink run={run} />
      <div className="text-xs text-muted">
        Effort {effectiveModel.effort || 'off'} · {formatCount(effectiveModel.contextWindow / 1000)}k context
        · {formatCount(k, 'draw')}
        {errorRate > 0 && <span className="text-warn"> · {formatPercent(errorRate, 1)} errored</span>}
      </div>
    </>
  );
}

const COLUMNS: Column<ScoredRun>[] = [
  { header: 'Run', cell: (run) => <RunName run={run} /> },
  {
    header: 'F1',
    width: '15rem',
    cell: ({ results }) => (
      <div className="flex items-center gap-3">
        <span className="w-9 text-right font-semibold">{formatPercent(scoresOf(results).f1Score)}</span>
        <IntervalBar
          value={scoresOf(results).f1Score}
          interval={results.intervals?.f1Score ?? null}
          className="flex-1 text-accent"
        />
      </div>
    ),
  },
  {
    header: 'Recall',
    width: '5rem',
    align: 'right',
    cell: (run) => formatPercent(scoresOf(run.results).recallAvgK),
  },
  {
    header: 'Precision',
    width: '6rem',
    align: 'right',
    cell: (run) => formatPercent(scoresOf(run.results).precisionAvgK),
  },
  {
    header: 'Cost a review',
    width: '7.5rem',
    align: 'right',
    cell: (run) => costOf(run, run.results.costPerReview),
  },
  { header: 'Median time', width: '7rem', align: 'right', cell: (run) => duration(run.results.latencyMsP50) },
];

/** Ranks the completed runs that share one set and one harness version. */
export function Board({ runs }: { runs: RunView[] }): ReactNode {
  const completed = runs.filter((run): run is ScoredRun => run.status === 'completed');
  const boards = Map.groupBy(completed, boardOf);
  const chosen = boards.get(useSearch().board ?? '')?.[0];
  const newest = chosen ?? completed.find((run) => run.comparable) ?? completed[0];
  if (!newest) return null;
  const ranked = boards.get(boardOf(newest))!.toSorted((a, b) => b.results.f1Score - a.results.f1Score);
  return (
    <Section
      title="Board"
      description={boards.size === 1 && conditionsOf(newest)}
      actions={
        boards.size > 1 && (
          <Select
            aria-label="Board"
            compact
            value={boardOf(newest)}
            onChange={(event) => setSearch({ board: event.target.value })}
          >
            {Array.from(boards, ([board, members]) => (
              <option key={board} value={board}>
                {conditionsOf(members[0]!)} ({formatCount(members.length, 'run')})
              </option>
            ))}
          </Select>
        )
      }
    >
      {newest.comparabilityNote && <Note tone="warn">{newest.comparabilityNote}</Note>}
      <Table
        label="Board"
        columns={COLUMNS}
        rows={ranked}
        rowKey={(run) => run.benchmarkId}
        onRowClick={(run) => navigate(runHref(run))}
      />
      <CostChart runs={ranked} />
    </Section>
  );
}
