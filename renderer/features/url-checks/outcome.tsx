import clsx from 'clsx';
import { Ban, Camera, Check, Ellipsis, type LucideIcon, TriangleAlert, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { href, Link } from '#renderer/app/index.ts';
import { TONES } from '#renderer/ui/badge.tsx';
import { Badge, formatTime, type Tone } from '#renderer/ui/index.ts';
import type { Outcome, RunSummary } from '#shared/contracts/url-checks/url-checks.ts';

const LOOKS: Record<Outcome, { word: string; tone: Tone; icon: LucideIcon }> = {
  running: { word: 'Running', tone: 'accent', icon: Ellipsis },
  pass: { word: 'Pass', tone: 'pass', icon: Check },
  fail: { word: 'Fail', tone: 'fail', icon: X },
  captured: { word: 'No verdict', tone: 'neutral', icon: Camera },
  error: { word: 'Error', tone: 'warn', icon: TriangleAlert },
  cancelled: { word: 'Cancelled', tone: 'neutral', icon: Ban },
};

export function OutcomeBadge({ outcome }: { outcome: Outcome }): ReactNode {
  const { word, ...look } = LOOKS[outcome];
  return <Badge {...look}>{word}</Badge>;
}

/** A check's runs, oldest first. `runs` is newest first, as the server gives it. */
export function RunStrip({
  checkId,
  runs,
  shownId,
}: {
  checkId: number;
  runs: RunSummary[];
  shownId?: number;
}): ReactNode {
  return (
    <ol aria-label="History" className="flex flex-wrap gap-1">
      {runs.toReversed().map(({ id, outcome, isOutdated, createdAt }) => {
        const { word, tone, icon: Icon } = LOOKS[outcome];
        const label = `${isOutdated ? 'Before an edit: ' : ''}${word}, ${formatTime(createdAt)}`;
        return (
          <li key={id}>
            <Link
              to={href('/url-checks/:checkId', { checkId }, { run: id })}
              aria-label={label}
              title={label}
              aria-current={id === shownId || undefined}
              tabIndex={id === shownId ? 0 : -1}
              className={clsx(
                'grid size-6 place-items-center rounded aria-[current]:ring-2 aria-[current]:ring-accent',
                TONES[isOutdated ? 'neutral' : tone],
              )}
            >
              <Icon className="size-3 stroke-[2.5]" />
            </Link>
          </li>
        );
      })}
    </ol>
  );
}
