import { Hourglass, Scale, TrendingDown, TrendingUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { useAction, useCan } from '#renderer/app/index.ts';
import { ButtonLink, Card, formatCount, KeyButton, toast, toastError } from '#renderer/ui/index.ts';
import type { ComparisonResult, ComparisonView } from '#shared/contracts/reports/comparisons.ts';
import { makeVersionCurrent } from '#shared/contracts/rubrics/rubrics.ts';
import { LIMITS } from '#shared/limits.ts';
import { isMostlyUnjudged, verdictName } from '#shared/reports/comparison.ts';
import { REPORT_KEYS } from '../keys.ts';
import { queuePath } from '../parts/paths.ts';
import { choiceOf, CompareButton } from '../run/buttons.tsx';

const LOOKS = {
  better: { Icon: TrendingUp, look: 'bg-accent-soft text-accent' },
  worse: { Icon: TrendingDown, look: 'bg-warn-soft text-warn' },
  'trade-off': { Icon: Scale, look: 'bg-warn-soft text-warn' },
  'too-early': { Icon: Hourglass, look: 'bg-sunken text-muted' },
};

const points = new Intl.NumberFormat('en', { signDisplay: 'exceptZero', maximumFractionDigits: 0 });

/** A change in the share that is right, on an axis with no change in its middle. */
function Change({
  label,
  side,
  reach,
}: {
  label: string;
  side: ComparisonResult['fails'];
  reach: number;
}): ReactNode {
  const { difference, interval, p, n } = side;
  if (difference === null || interval === null) return <p className="text-muted">{label}: no cases</p>;
  const along = (change: number): string => `${50 + (50 * change) / reach}%`;
  const [low, high] = interval.map((end) => points.format(100 * end));
  return (
    <div className="space-y-1">
      <p className="flex justify-between gap-3">
        <span className="text-muted">
          {label} ({formatCount(n)})
        </span>
        <span className="font-medium">{points.format(100 * difference)} points</span>
      </p>
      <div aria-hidden className="relative flex h-4 items-center">
        <div className="h-0.5 w-full rounded-full bg-line" />
        <div className="absolute left-1/2 h-full w-px bg-faint" />
        <div
          style={{ left: along(interval[0]), right: along(-interval[1]) }}
          className="absolute h-1.5 rounded-full bg-accent/35"
        />
        <div
          style={{ left: along(difference) }}
          className="absolute size-2.5 -translate-x-1/2 rounded-full bg-accent ring-2 ring-surface"
        />
      </div>
      <p className="text-xs text-muted">
        {low} to {high} · p {p < 0.001 ? '< 0.001' : `= ${p.toFixed(3)}`}
      </p>
    </div>
  );
}

/** Further labels change nothing while the limit leaves out those that there are. */
function MoreLabels({ a, b }: Pick<ComparisonView, 'a' | 'b'>): ReactNode {
  const limit = Math.min(b.labelled, LIMITS.reportCases);
  if (b.n >= limit) return <ButtonLink to={queuePath(b.rubric, 'balanced')}>Label more</ButtonLink>;
  return (
    <CompareButton {...choiceOf(b)} baseline={choiceOf(a).candidate} limit={limit} reuse quiet>
      Compare on {formatCount(limit, 'case')}
    </CompareButton>
  );
}

export function VerdictCard({
  comparison: { a, b },
  result,
}: {
  comparison: ComparisonView;
  result: ComparisonResult;
}): ReactNode {
  const { Icon, look } = LOOKS[result.tradeOff ? 'trade-off' : result.verdict];
  const canPromote = useCan('admin') && !b.current && a.rubricVersion !== b.rubricVersion;
  const promote = useAction(makeVersionCurrent, ({ version }) => toast(`Version ${version} is current`));
  const { seen, unjudged } = result.leftOut;
  const leftOut = [
    seen > 0 && `${formatCount(seen, 'case')} that rules came from`,
    unjudged > 0 && `${formatCount(unjudged, 'case')} that a judge gave no verdict on`,
  ].filter(Boolean);
  const reach = Math.max(
    0.1,
    ...[result.fails, result.passes].flatMap((side) => side.interval ?? []).map(Math.abs),
  );

  return (
    <Card className="space-y-4 p-4">
      <div className="flex items-start gap-3">
        <span className={`rounded-lg p-2.5 ${look}`}>
          <Icon className="size-5" />
        </span>
        <div className="min-w-0 flex-1">
          <h2 className="text-lg leading-6 font-semibold tracking-tight">{verdictName(result)}</h2>
          <p className="max-w-2xl text-muted">
            {result.sentence} {leftOut.length > 0 && `This leaves out ${leftOut.join(' and ')}.`}
          </p>
        </div>
        {result.labelsNeeded !== null && !isMostlyUnjudged(result) && <MoreLabels a={a} b={b} />}
        {canPromote && (
          <KeyButton
            shortcut={REPORT_KEYS.promote}
            variant={result.verdict === 'better' ? 'primary' : 'secondary'}
            busy={promote.isPending}
            onClick={() =>
              promote.mutate(
                { params: { slug: b.rubric, version: b.rubricVersion } },
                { onError: toastError },
              )
            }
          >
            Make current
          </KeyButton>
        )}
      </div>
      <div className="grid gap-x-11 gap-y-3 border-t pt-3 md:grid-cols-2">
        <Change label="Right on the fails" side={result.fails} reach={reach} />
        <Change label="Right on the passes" side={result.passes} reach={reach} />
      </div>
    </Card>
  );
}
