import { Archive, Pencil } from 'lucide-react';
import { Fragment, type ReactNode, useState } from 'react';
import { Link, useApi, useCan } from '#renderer/app/index.ts';
import { Badge, type Column, ErrorNote, formatCount, IconButton, Table } from '#renderer/ui/index.ts';
import { getLedger, type Ledger, type LedgerEntry } from '#shared/contracts/reports/insights.ts';
import { casePath, reportPath } from '../parts/paths.ts';
import { type RuleEdit, RuleDialog } from './rule-dialog.tsx';
import { SuggestButton } from './suggest-button.tsx';

function RuleText({ text, bound, origin }: LedgerEntry): ReactNode {
  const others = origin.caseCount - origin.cases.length;
  return (
    <div className="py-1 wrap-anywhere">
      <p dir="auto">
        {text} {bound && <Badge>Check</Badge>}
      </p>
      <p className="text-xs text-muted">
        Version {origin.version}, by {origin.author}
        {origin.cases.map((id, index) => (
          <Fragment key={id}>
            {index === 0 ? ', from ' : ', '}
            <Link to={casePath(id)} className="link">
              {id}
            </Link>
          </Fragment>
        ))}
        {others > 0 && ` and ${others} more`}
      </p>
    </div>
  );
}

function countColumns({ report, rules }: Ledger): Column<LedgerEntry>[] {
  if (!report?.regrade.n) return [];
  const most = Math.max(1, ...rules.flatMap((rule) => [rule.catches, rule.falseAlarms]));
  const column = (
    header: string,
    field: 'catches' | 'uniqueCatches' | 'falseAlarms',
    cell?: 'tp' | 'fp',
  ): Column<LedgerEntry> => ({
    header,
    width: '7rem',
    cell: ({ number, [field]: count }) => (
      <div className="grid grid-cols-[minmax(1.75rem,auto)_1fr] items-center gap-1">
        {cell && count > 0 ? (
          <Link to={reportPath(report.id, { column: 'regrade', cell, rule: number })} className="link py-0.5">
            {formatCount(count)}
          </Link>
        ) : (
          <span className={count === 0 ? 'text-faint' : undefined}>{formatCount(count)}</span>
        )}
        <span
          style={{ width: `${(100 * count) / most}%` }}
          className={`h-1.5 rounded-full ${field === 'falseAlarms' ? 'bg-warn/70' : 'bg-accent/70'}`}
        />
      </div>
    ),
  });
  return [
    column('Catches', 'catches', 'tp'),
    column('Only it catches', 'uniqueCatches'),
    column('False alarms', 'falseAlarms', 'fp'),
  ];
}

function Source({ ledger: { report, version } }: { ledger: Ledger }): ReactNode {
  if (!report) return `Run a report on version ${version} to see what each rule catches.`;
  if (report.regrade.n === 0) return 'The report has no regrades, so it cannot say what each rule catches.';
  return `Counted on ${formatCount(report.regrade.n, 'regraded case')}. A rule gets no credit for a case that it came from.`;
}

export function RuleLedger({
  slug,
  version,
  reportId,
}: {
  slug: string;
  version: number;
  reportId?: string;
}): ReactNode {
  const { data: ledger, error } = useApi(
    getLedger,
    { params: { slug }, query: { version, report: reportId } },
    { keepPrevious: true },
  );
  const canEdit = useCan('admin');
  const [edit, setEdit] = useState<RuleEdit>();
  if (!ledger) return <ErrorNote error={error} />;

  const changes: Column<LedgerEntry> = {
    header: 'Change',
    hideHeader: true,
    width: '5.25rem',
    cell: (rule) => (
      <div className="flex">
        <IconButton
          icon={Pencil}
          label={`Reword rule ${rule.number}`}
          onClick={() => setEdit({ version: ledger.version, rule, retires: false })}
        />
        <IconButton
          icon={Archive}
          label={`Retire rule ${rule.number}`}
          onClick={() => setEdit({ version: ledger.version, rule, retires: true })}
        />
      </div>
    ),
  };
  const columns: Column<LedgerEntry>[] = [
    {
      header: 'Number',
      hideHeader: true,
      width: '1%',
      cell: (rule) => <span className="text-muted">{rule.number}</span>,
    },
    { header: 'Rule, and where it came from', cell: (rule) => <RuleText {...rule} /> },
    ...countColumns(ledger),
    ...(canEdit ? [changes] : []),
  ];
  return (
    <div className="space-y-3">
      <div className="flex min-h-7 items-center justify-between gap-4">
        <p className="text-muted">
          <Source ledger={ledger} />
        </p>
        {canEdit && ledger.report && <SuggestButton slug={slug} version={ledger.version} />}
      </div>
      {ledger.rules.length > 0 && (
        <Table label="Rule ledger" columns={columns} rows={ledger.rules} rowKey={(rule) => rule.number} />
      )}
      {edit && (
        <RuleDialog
          slug={slug}
          currentVersion={ledger.currentVersion}
          edit={edit}
          onClose={() => setEdit(undefined)}
        />
      )}
    </div>
  );
}
