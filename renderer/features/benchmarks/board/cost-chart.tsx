import type { ReactNode } from 'react';
import { Card, Chart, formatPercent } from '#renderer/ui/index.ts';
import { scoresOf } from '#shared/benchmarks/scores.ts';
import type { Results } from '#shared/contracts/benchmarks/runs.ts';
import type { RunView } from '#shared/contracts/benchmarks/benchmarks.ts';

export type ScoredRun = RunView & { results: Results };

const ACCENT = 'var(--color-accent)';
/** Leaves room for the dearest run's name. */
const HEADROOM = 1.25;

export function CostChart({ runs }: { runs: ScoredRun[] }): ReactNode {
  const points = runs
    .filter((run) => run.isPriced && scoresOf(run.results).f1Score !== null)
    .map(({ name, results: { costPerReview, f1Score, intervals } }) => {
      const [low, high] = intervals?.f1Score ?? [f1Score, f1Score];
      return { name, cost: costPerReview, f1Score, low, high };
    });
  if (points.length === 0) {
    return <p className="text-xs text-muted">Give runs their prices to see F1 against cost.</p>;
  }
  const dearest = Math.max(...points.map(({ cost }) => cost)) || 0.01;
  const at = { x: 'cost', y: 'f1Score' };
  return (
    <Card>
      <h3 className="mb-2 font-medium">
        F1 against the cost of a review
        {points.length < runs.length && <span className="font-normal text-muted">, for priced runs</span>}
      </h3>
      <Chart
        label="F1 against the cost of a review, for each priced run, with its 95% interval"
        height={220}
        options={(plot) => ({
          x: {
            label: null,
            domain: [0, dearest * HEADROOM],
            ticks: 6,
            tickFormat: '$~f',
          },
          y: {
            label: null,
            domain: [0, 1],
            ticks: 5,
            grid: true,
            tickFormat: (share: number) => formatPercent(share),
          },
          marks: [
            plot.ruleX(points, {
              x: 'cost',
              y1: 'low',
              y2: 'high',
              stroke: ACCENT,
              strokeWidth: 5,
              strokeOpacity: 0.3,
              strokeLinecap: 'round',
            }),
            plot.dot(points, { ...at, r: 4.5, fill: ACCENT }),
            plot.text(points, {
              ...at,
              text: 'name',
              dx: 10,
              textAnchor: 'start',
              lineWidth: 16,
              textOverflow: 'ellipsis',
              fill: 'var(--color-ink)',
            }),
          ],
        })}
      />
    </Card>
  );
}
