import { ChartNoAxesColumn, ListChecks, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { href, type KeyDefinition, navigate, useApi, useCan, useKeys } from '#renderer/app/index.ts';
import { ButtonLink, Card, formatCount } from '#renderer/ui/index.ts';
import type { RubricProgress } from '#shared/contracts/workstation/overview.ts';
import { listReports } from '#shared/contracts/reports/reports.ts';
import { reportPath } from '../reports/index.ts';
import { OVERVIEW_KEYS } from './keys.ts';

interface LeadProps {
  icon: LucideIcon;
  title: string;
  to: string;
  shortcut: KeyDefinition;
  children: ReactNode;
}

function Lead({ icon: Icon, title, to, shortcut, children }: LeadProps): ReactNode {
  useKeys([{ ...shortcut, run: () => navigate(to) }]);
  return (
    <Card className="flex min-w-0 flex-1 items-center gap-3 p-4">
      <Icon className="size-5 text-accent" />
      <div className="min-w-0 flex-1">
        <h2 className="text-base font-semibold">{title}</h2>
        <p className="truncate text-muted">{children}</p>
      </div>
      <ButtonLink to={to} action={shortcut.id}>
        {shortcut.title}
      </ButtonLink>
    </Card>
  );
}

/** The two places that most visits are headed for: the latest report, and the queue. */
export function NextUp({ rubrics }: { rubrics: RubricProgress[] }): ReactNode {
  const reports = useApi(listReports, { query: { limit: 10 } }).data?.reports;
  const report = reports?.find(({ status }) => status === 'ready' || status === 'running');
  const waiting = useCan('reviewer') ? rubrics.filter((rubric) => rubric.waiting > 0) : [];
  const [longest] = waiting.toSorted((a, b) => b.waiting - a.waiting);
  if (!reports || (!report && !longest)) return null;
  return (
    <div className="flex gap-2">
      {report && (
        <Lead
          icon={ChartNoAxesColumn}
          title="Latest report"
          to={reportPath(report.id)}
          shortcut={OVERVIEW_KEYS.report}
        >
          {report.rubric} v{report.rubricVersion}, on {formatCount(report.n, 'label')}
        </Lead>
      )}
      {longest && (
        <Lead
          icon={ListChecks}
          title="Waiting for a label"
          to={href('/review', {}, { rubric: longest.slug })}
          shortcut={OVERVIEW_KEYS.review}
        >
          {formatCount(longest.waiting, 'case')} of {longest.slug}
        </Lead>
      )}
    </div>
  );
}
