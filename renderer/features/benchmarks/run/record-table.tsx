import { Check, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, navigate } from '#renderer/app/index.ts';
import { Badge, type Column, Table } from '#renderer/ui/index.ts';
import type { RecordRow, RunView } from '#shared/contracts/benchmarks/benchmarks.ts';
import { recordHref } from '../words.ts';

function Catches({ bugs, scored }: RecordRow): ReactNode {
  if (bugs.length === 0) return <span className="text-faint">No bug</span>;
  return (
    <div className="flex flex-wrap gap-1">
      {bugs.map(({ severity, caught }, index) => {
        if (scored === 0) return <Badge key={index}>{severity}</Badge>;
        const tone = caught === scored ? 'pass' : caught === 0 ? 'fail' : 'neutral';
        return (
          <Badge key={index} tone={tone} icon={caught === 0 ? X : Check}>
            {severity}, {caught} of {scored}
          </Badge>
        );
      })}
    </div>
  );
}

const tally = (count: number): ReactNode => count || <span className="text-faint">0</span>;

/** A pull request with no scored review may have findings that nobody has ruled on. */
const ruled = (row: RecordRow, count: number): ReactNode =>
  row.scored > 0 ? tally(count) : <span className="text-faint">–</span>;

export function RecordTable({ run, records }: { run: RunView; records: RecordRow[] }): ReactNode {
  const columns: Column<RecordRow>[] = [
    {
      header: 'Pull request',
      cell: ({ id, title }) => (
        <Link to={recordHref(run, id)} className="wrap-anywhere hover:underline">
          {title}
        </Link>
      ),
    },
    {
      header: 'Language',
      width: '6.5rem',
      cell: (row) => <span className="text-muted">{row.language}</span>,
    },
    { header: 'Bugs, and draws that caught them', width: '17rem', cell: (row) => <Catches {...row} /> },
    { header: 'Findings', width: '5.5rem', align: 'right', cell: (row) => ruled(row, row.findings) },
    { header: 'Invalid', width: '5rem', align: 'right', cell: (row) => ruled(row, row.invalid) },
    { header: 'Errored', width: '5rem', align: 'right', cell: (row) => tally(row.errored) },
  ];
  return (
    <Table
      label="Pull requests"
      columns={columns}
      rows={records}
      rowKey={(row) => row.id}
      onRowClick={(row) => navigate(recordHref(run, row.id))}
    />
  );
}
