import type { ReactNode } from 'react';
import { Chart, formatPercent, type Plot } from '#renderer/ui/index.ts';
import type { Evidence, SuiteView } from '#shared/contracts/suites/suites.ts';
import { MICROS_PER_DOLLAR } from './figures.tsx';

/** Past this ratio of dearest to cheapest, the cheap models would huddle on a linear scale. */
const LOG_SCALE_RATIO = 20;

/** Rounded to cents, neighbouring ticks could read alike. */
const tickDollars = new Intl.NumberFormat('en-US', {
  style: 'currency',
  currency: 'USD',
  maximumSignificantDigits: 3,
});

const costOf = (row: Evidence): number => (row.cost_per_case_micros ?? 0) * 1000;

export function ScorePlot({
  suite: { evidence, route, pass_threshold: threshold },
}: {
  suite: SuiteView;
}): ReactNode {
  const priced = evidence.filter((row) => row.cost_per_case_micros !== null);
  const costs = priced.map(costOf);
  const [cheapest, dearest] = [Math.min(...costs), Math.max(0, ...costs)];
  const isLog = cheapest > 0 && dearest / cheapest > LOG_SCALE_RATIO;
  const lowest = Math.min(threshold, ...priced.map(({ score }) => score));
  const isPick = ({ model }: Evidence): boolean => model === route.pick;
  const at = { x: costOf, y: 'score' };

  const options = (plot: Plot): ReturnType<Parameters<typeof Chart>[0]['options']> => ({
    marginTop: 28,
    marginBottom: 36,
    insetLeft: 16,
    x: {
      type: isLog ? 'log' : 'linear',
      domain: isLog ? [cheapest / 1.5, dearest * 1.5] : [0, dearest * 1.1 || 1e6],
      ticks: 4,
      tickSize: 0,
      tickPadding: 8,
      tickFormat: (micros: number) => tickDollars.format(micros / MICROS_PER_DOLLAR),
      label: 'Cost of 1,000 calls',
    },
    y: {
      domain: [Math.max(0, lowest - 0.1), 1],
      ticks: 5,
      tickSize: 0,
      grid: true,
      tickFormat: (share: number) => formatPercent(share),
      label: 'Score',
    },
    marks: [
      plot.ruleY([threshold], { stroke: 'var(--color-muted)', strokeDasharray: '4 3' }),
      plot.text([threshold], { y: (share) => share, text: () => 'Threshold', frameAnchor: 'right', dy: 9 }),
      plot.dot(priced.filter(isPick), { ...at, r: 9, stroke: 'var(--color-accent)' }),
      plot.dot(priced, {
        ...at,
        r: 4.5,
        fill: (row: Evidence) => (row.passed ? 'var(--color-pass)' : 'var(--color-fail)'),
        title: (row: Evidence) => `${row.model}: ${formatPercent(row.score, 1)}`,
      }),
      // Neighbours put their names on opposite sides.
      ...[0, 1].map((side) =>
        plot.text(
          priced.filter((_, place) => place % 2 === side),
          {
            ...at,
            text: 'model',
            dy: side ? 17 : -17,
            fill: 'var(--color-ink)',
            stroke: 'var(--color-surface)',
            strokeWidth: 4,
          },
        ),
      ),
    ],
  });
  const summary = `Score against cost, with the threshold at ${formatPercent(threshold)}. The pick is ${route.pick ?? 'none'}.`;
  return <Chart label={summary} height={250} options={options} />;
}
