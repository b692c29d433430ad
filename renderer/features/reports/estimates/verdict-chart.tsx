import type { ReactNode } from 'react';
import { Chart, formatCount } from '#renderer/ui/index.ts';
import type { OutputEstimates } from '#shared/contracts/reports/insights.ts';
import { percent } from '#shared/statistics/index.ts';
import { Legend } from '../parts/legend.tsx';

const HOUR_MS = 3_600_000;
/** A shorter history is drawn by the hour, and never narrower than half a day. */
const HOURLY_SPAN_MS = 48 * HOUR_MS;
const LEAST_SPAN_MS = 12 * HOUR_MS;
const MOST_TICKS = 8;
const COLOURS = {
  fails: 'color-mix(in srgb, var(--color-fail) 80%, transparent)',
  passes: 'color-mix(in srgb, var(--color-pass) 35%, transparent)',
};

interface Period {
  start: Date;
  end: Date;
  passes: number;
  fails: number;
}

function byLocalDay(hours: readonly Period[]): Period[] {
  const days = Map.groupBy(hours, ({ start }) => new Date(start).setHours(0, 0, 0, 0));
  return Array.from(days, ([day, inside]) => ({
    start: new Date(day),
    end: new Date(new Date(day).setHours(24)),
    passes: inside.reduce((sum, hour) => sum + hour.passes, 0),
    fails: inside.reduce((sum, hour) => sum + hour.fails, 0),
  }));
}

export function VerdictChart({ hours }: Pick<OutputEstimates, 'hours'>): ReactNode {
  const hourly = hours.map((hour) => ({
    ...hour,
    start: new Date(hour.start),
    end: new Date(Date.parse(hour.start) + HOUR_MS),
  }));
  const isHourly = +hourly.at(-1)!.end - +hourly[0]!.start <= HOURLY_SPAN_MS;
  const periods = isHourly ? hourly : byLocalDay(hourly);
  const end = +periods.at(-1)!.end;
  const when = new Intl.DateTimeFormat(
    undefined,
    isHourly ? { hour: 'numeric' } : { month: 'short', day: 'numeric' },
  );
  const total = ({ passes, fails }: Period): number => passes + fails;
  const describe = (period: Period): string =>
    `${when.format(period.start)}: ${percent(period.fails / total(period))} of ${formatCount(total(period), 'verdict')} failed`;
  const start = Math.min(+periods[0]!.start, end - LEAST_SPAN_MS);
  const step = isHourly ? HOUR_MS : 24 * HOUR_MS;
  const count = Math.round((end - start) / step);
  // Each tick is under the middle of a bar, counting back from the latest.
  const ticks = Array.from({ length: count }, (_, back) => new Date(end - (back + 0.5) * step)).filter(
    (_, back) => back % Math.ceil(count / MOST_TICKS) === 0,
  );
  const bar = {
    x1: (period: Period) => new Date(+period.start + step / 5),
    x2: (period: Period) => new Date(+period.end - step / 5),
    title: describe,
  };

  return (
    <div className="space-y-1">
      <div className="flex justify-between">
        <h3 className="text-muted">The product’s verdicts by {isHourly ? 'hour' : 'day'}</h3>
        <Legend
          entries={[
            ['Fail', COLOURS.fails],
            ['Pass', COLOURS.passes],
          ]}
        />
      </div>
      <Chart
        height={130}
        label={`The product’s latest verdicts. ${periods.slice(-7).map(describe).join('. ')}`}
        options={(plot) => ({
          marginLeft: 32,
          marginRight: 0,
          marginTop: 8,
          marginBottom: 20,
          x: {
            type: 'time',
            domain: [start, end],
            ticks,
            tickFormat: (time) => when.format(time),
            tickSize: 0,
            label: null,
          },
          y: {
            ticks: 2,
            tickFormat: (tick) =>
              Number.isInteger(tick) ? tick.toLocaleString('en', { notation: 'compact' }) : '',
            tickSize: 0,
            grid: true,
            label: null,
          },
          marks: [
            plot.rect(periods, { ...bar, y1: 0, y2: 'fails', fill: COLOURS.fails }),
            plot.rect(periods, { ...bar, y1: 'fails', y2: total, fill: COLOURS.passes }),
          ],
        })}
      />
    </div>
  );
}
