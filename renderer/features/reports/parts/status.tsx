import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { useAction, useCan, useKeys } from '#renderer/app/index.ts';
import {
  Badge,
  Button,
  ButtonLink,
  Card,
  EmptyState,
  formatCost,
  formatCount,
  Progress,
  toastError,
} from '#renderer/ui/index.ts';
import { cancelReport, type ReportSummary } from '#shared/contracts/reports/reports.ts';
import { REPORT_KEYS } from '../keys.ts';

const STATUSES = {
  running: ['Running', 'accent'],
  ready: ['Ready', 'neutral'],
  failed: ['Failed', 'warn'],
  cancelled: ['Cancelled', 'neutral'],
} as const;

export function StatusBadge({ status }: Pick<ReportSummary, 'status'>): ReactNode {
  const [name, tone] = STATUSES[status];
  return <Badge tone={tone}>{name}</Badge>;
}

export const paramsOf = ({ rubric, id }: ReportSummary): { slug: string; id: string } => ({
  slug: rubric,
  id,
});

/** Who regraded, in a word or two. */
export function judgeOf({ model, judges, regrade }: ReportSummary): string | null {
  if (judges.length > 0) return judges.map((judge) => judge.model).join(' and ');
  return model ?? (regrade.n > 0 ? 'Checks' : null);
}

export function usageOf({ model, usage, reused }: ReportSummary): string[] {
  if (model === null) return [];
  return [
    formatCount(usage.inputTokens + usage.outputTokens, 'token'),
    usage.costMicros === null ? 'no prices set' : formatCost(usage.costMicros),
    ...(reused > 0 ? [`${formatCount(reused)} reused`] : []),
  ];
}

export function RunningCard({ reports }: { reports: ReportSummary[] }): ReactNode {
  const canSteer = useCan('admin');
  const cancel = useAction(cancelReport);
  const running = reports.filter((report) => report.status === 'running');
  const stop = (): void =>
    running.forEach((report) => cancel.mutate({ params: paramsOf(report) }, { onError: toastError }));
  useKeys([{ ...REPORT_KEYS.cancel, enabled: canSteer && running.length > 0, run: stop }]);
  if (running.length === 0) return null;
  const done = reports.reduce((sum, { progress }) => sum + progress.done, 0);
  const total = reports.reduce((sum, { progress }) => sum + progress.total, 0);
  return (
    <Card className="flex min-h-11 items-center gap-4 px-4">
      <span className="whitespace-nowrap">
        Regraded {formatCount(done)} of {formatCount(total)}
      </span>
      <Progress label="Regrading" done={done} total={total} className="flex-1" />
      {canSteer && (
        <Button size="sm" variant="ghost" busy={cancel.isPending} onClick={stop}>
          Cancel
        </Button>
      )}
    </Card>
  );
}

export function Missing({ error }: { error: Error | null }): ReactNode {
  return (
    error && (
      <EmptyState
        isPage
        icon={SearchX}
        title="This report cannot be shown"
        action={<ButtonLink to="/reports">All reports</ButtonLink>}
      >
        {error.message}
      </EmptyState>
    )
  );
}
