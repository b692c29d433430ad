import type { ReactNode } from 'react';
import { formatCount, Progress } from '#renderer/ui/index.ts';
import { labelledIn, leftIn, msPerLabel, type Sitting } from './sitting.ts';

const MINUTE_MS = 60_000;

function formatDuration(ms: number): string {
  const minutes = Math.ceil(ms / MINUTE_MS);
  return minutes < 90 ? `${minutes} min` : `${formatCount(minutes / 60)} h`;
}

/** What is done, what is left, and at what pace. */
export function Tally({ sitting }: { sitting: Sitting }): ReactNode {
  const done = labelledIn({ steps: sitting.steps.filter(({ refusal }) => !refusal) }).size;
  const left = leftIn(sitting);
  const pace = msPerLabel(sitting);
  return (
    <div className="shrink-0 space-y-2 border-t p-3 text-xs whitespace-nowrap text-muted">
      <p className="flex justify-between gap-2">
        <span className="flex-1">{formatCount(done)} labelled</span>
        <span className="flex-1 text-right font-medium text-ink">
          {left === undefined ? '' : `${formatCount(left)} left`}
        </span>
      </p>
      <Progress label="Labelled at this sitting" done={done} total={Math.max(1, done + (left ?? 0))} />
      <p className="flex h-4 justify-between gap-2">
        <span className="flex-1">{pace && `${(pace / 1000).toFixed(pace < 10_000 ? 1 : 0)} s a case`}</span>
        <span className="flex-1 text-right">
          {pace && left ? `${formatDuration(pace * left)} to go` : ''}
        </span>
      </p>
    </div>
  );
}
