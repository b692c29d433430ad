import type { ReactNode } from 'react';
import { formatCost, RelativeTime } from '#renderer/ui/index.ts';
import { isoTime } from '#shared/contracts/values.ts';
import type { Evidence, RunView } from '#shared/contracts/suites/suites.ts';

export const MICROS_PER_DOLLAR = 1_000_000;

export function formatCostPerThousand(evidence: Evidence | undefined): string {
  const micros = evidence?.cost_per_case_micros;
  return formatCost(micros && micros * 1000);
}

export function RunTime({ run }: { run: RunView }): ReactNode {
  return <RelativeTime time={isoTime(run.created_at * 1000)} className="text-muted" />;
}
