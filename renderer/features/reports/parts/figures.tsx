import type { ReactNode } from 'react';
import { IntervalBar } from '#renderer/ui/index.ts';
import { type Estimate, percent, percentRange } from '#shared/statistics/index.ts';

interface Props {
  label: string;
  estimate: Estimate | null;
  /** A `text-*` class for the bar. */
  colour?: string;
}

function EstimateBar({
  estimate,
  colour = 'text-accent',
  max,
}: Omit<Props, 'label'> & { max?: number }): ReactNode {
  return (
    <IntervalBar
      value={estimate?.value ?? null}
      interval={estimate?.interval ?? null}
      max={max}
      className={colour}
    />
  );
}

/** The figure that a card is about. */
export function LeadFigure({
  label,
  estimate,
  colour,
  format = percent,
  max,
  children,
}: Props & { format?: (value: number) => string; max?: number; children?: ReactNode }): ReactNode {
  const ends = estimate?.interval.map((end) => format(end));
  return (
    <div className="space-y-1.5">
      <p className="text-muted">{label}</p>
      <p className="flex flex-wrap items-baseline gap-x-2">
        <span className="text-3xl font-semibold tracking-tight">
          {estimate ? format(estimate.value) : '–'}
        </span>
        {ends && ends[0] !== ends[1] && <span className="text-muted">{ends.join(' to ')}</span>}
      </p>
      <EstimateBar estimate={estimate} colour={colour} max={max} />
      {children && <p className="text-xs text-muted">{children}</p>}
    </div>
  );
}

export function Figure({ label, estimate, colour = 'text-muted' }: Props): ReactNode {
  return (
    <div className="space-y-0.5">
      <p className="flex items-baseline gap-1.5 whitespace-nowrap">
        <span className="mr-auto truncate text-muted">{label}</span>
        <span className="text-2xs text-faint">{percentRange(estimate?.interval ?? null)}</span>
        <span className="font-medium">{percent(estimate?.value ?? null)}</span>
      </p>
      <EstimateBar estimate={estimate} colour={colour} />
    </div>
  );
}

/** For a table's cell. */
export function InlineFigure({ estimate, colour }: Omit<Props, 'label'>): ReactNode {
  if (!estimate) return <span className="text-faint">–</span>;
  return (
    <div className="grid grid-cols-[2.75rem_1fr] items-center gap-1 pr-3">
      {percent(estimate.value)}
      <EstimateBar estimate={estimate} colour={colour} />
    </div>
  );
}
