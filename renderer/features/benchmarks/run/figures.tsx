import type { ReactNode } from 'react';
import {
  Card,
  type Column,
  formatCost,
  formatCount,
  formatPercent,
  IntervalBar,
  Note,
  Table,
} from '#renderer/ui/index.ts';
import { scoresOf } from '#shared/benchmarks/scores.ts';
import { findingSeverity, type Results } from '#shared/contracts/benchmarks/runs.ts';
import type { RunView } from '#shared/contracts/benchmarks/benchmarks.ts';
import { percentRange } from '#shared/statistics/format.ts';
import { costOf, duration, FAILURE_NAMES } from '../words.ts';

const HEADLINES = [
  ['f1Score', 'F1'],
  ['recallAvgK', 'Recall'],
  ['precisionAvgK', 'Precision'],
] as const;

type SeverityRow = Results['bySeverity']['none'] & { severity: string };

const SEVERITY_COLUMNS: Column<SeverityRow>[] = [
  { header: 'Severity', cell: (row) => <span className="capitalize">{row.severity}</span> },
  { header: 'F1', align: 'right', cell: (row) => formatPercent(row.f1Score) },
  { header: 'Recall', align: 'right', cell: (row) => formatPercent(row.recall) },
  { header: 'Precision', align: 'right', cell: (row) => formatPercent(row.precision) },
  { header: 'Findings', align: 'right', cell: (row) => formatCount(row.precisionScored) },
];

function factsOf(run: RunView, results: Results): [name: string, value: string][] {
  const { k, okDraws, totalDraws, totalCost, costPerReview, latencyMsP50, latencyMsP90, latencyMsMax } =
    results;
  const { provider, effort, contextWindow } = results.effectiveModel;
  const { recallMaxK, signalToNoiseRatio } = scoresOf(results);
  return [
    [`Recall in any of ${formatCount(k, 'draw')}`, formatPercent(recallMaxK)],
    ['Signal to noise', signalToNoiseRatio?.toFixed(2) ?? '–'],
    ['Reviews scored', `${formatCount(okDraws)} of ${formatCount(totalDraws)}`],
    ['Cost', run.isPriced ? `${costOf(run, totalCost)}, ${costOf(run, costPerReview)} a review` : 'Unpriced'],
    ['Judge’s cost', formatCost(results.validation.cost * 1e6 || null)],
    ['Median, p90 and longest', [latencyMsP50, latencyMsP90, latencyMsMax].map(duration).join(' · ')],
    ['Endpoint', `${provider}, effort ${effort || 'off'}, ${formatCount(contextWindow)} tokens`],
  ];
}

function Errors({
  errors,
  isScored,
}: {
  errors: NonNullable<Results['errors']>;
  isScored: boolean;
}): ReactNode {
  const reviews = formatCount(errors.erroredDraws, 'review');
  const reasons = errors.byReason.map(({ reason, count }) => `${FAILURE_NAMES[reason]} ${count}`);
  const languages = errors.byLanguage.map(({ language, count }) => `${language} ${count}`);
  return (
    <Note tone="warn">
      {isScored
        ? `The scores leave out ${reviews} that errored`
        : `There are no scores, since ${reviews} errored`}
      . By reason: {reasons.join(', ')}. By language: {languages.join(', ')}.
    </Note>
  );
}

export function Figures({ run, results }: { run: RunView; results: Results }): ReactNode {
  const { errors, intervals, validation, bySeverity } = results;
  const severities = findingSeverity.options.map((severity) => ({ severity, ...bySeverity[severity] }));
  const scores = scoresOf(results);
  if (!intervals || scores.f1Score === null) return errors && <Errors errors={errors} isScored={false} />;
  return (
    <div className="space-y-3">
      {errors && <Errors errors={errors} isScored />}
      <div className="grid grid-cols-3 gap-3">
        {HEADLINES.map(([figure, name]) => (
          <Card key={figure} className="space-y-2 p-4">
            <h2 className="text-muted">{name}</h2>
            <p className="flex items-baseline gap-2">
              <span className="text-2xl font-semibold tracking-tight">{formatPercent(scores[figure])}</span>
              <span className="text-xs text-muted">
                {scores[figure] === null ? 'No findings' : percentRange(intervals[figure])}
              </span>
            </p>
            {scores[figure] !== null && <IntervalBar value={scores[figure]} interval={intervals[figure]} />}
          </Card>
        ))}
      </div>
      <div className="grid grid-cols-2 gap-3">
        <Table
          label="By severity"
          columns={SEVERITY_COLUMNS}
          rows={severities}
          rowKey={(row) => row.severity}
        />
        <dl className="card flex flex-col justify-between gap-1 px-4 py-3">
          {factsOf(run, results).map(([name, value]) => (
            <div key={name} className="flex justify-between gap-4">
              <dt className="text-muted">{name}</dt>
              <dd className="text-right">{value}</dd>
            </div>
          ))}
        </dl>
      </div>
      {validation.method === 'location' && <Note>{validation.note}</Note>}
    </div>
  );
}
