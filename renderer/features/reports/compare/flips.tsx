import type { ReactNode } from 'react';
import { setSearch, useApi, useSearch } from '#renderer/app/index.ts';
import { Card, type Column, ErrorNote, Section, Segmented, Table, VerdictBadge } from '#renderer/ui/index.ts';
import { type ComparisonView, type Flip, listFlips } from '#shared/contracts/reports/comparisons.ts';
import { CaseDialog, CaseName, openCase } from '../case/case-dialog.tsx';
import { pageIn, Pager } from '../parts/pager.tsx';

const KINDS = [
  { value: 'all', label: 'All' },
  { value: 'b', label: 'Now right' },
  { value: 'a', label: 'Now wrong' },
] as const;

function Judged({ verdict, reasons }: Flip['a']): ReactNode {
  return (
    <div className="flex items-center gap-2">
      <VerdictBadge verdict={verdict} />
      <span dir="auto" className="line-clamp-2 wrap-anywhere text-muted">
        {reasons.join(' · ')}
      </span>
    </div>
  );
}

export function Flips({
  comparison: { a, b },
  names,
}: {
  comparison: ComparisonView;
  names: Record<'a' | 'b', string>;
}): ReactNode {
  const search = useSearch();
  const page = pageIn(search);
  const right = search.right === 'a' || search.right === 'b' ? search.right : undefined;
  const { data, error } = useApi(
    listFlips,
    { params: { a: a.id, b: b.id }, query: { page, right } },
    { keepPrevious: true },
  );
  const columns: Column<Flip>[] = [
    { header: 'Case', width: '22%', cell: (flip) => <CaseName {...flip} /> },
    { header: 'Label', width: '5.5rem', cell: (flip) => <VerdictBadge verdict={flip.label} /> },
    { header: `Baseline: ${names.a}`, width: '34%', cell: (flip) => <Judged {...flip.a} /> },
    { header: `Candidate: ${names.b}`, cell: (flip) => <Judged {...flip.b} /> },
  ];
  return (
    <Section
      title="Cases that flipped"
      actions={
        <>
          {data && <Pager page={page} total={data.total} />}
          <Segmented
            label="Flips to list"
            value={right ?? 'all'}
            options={KINDS}
            onChange={(next) => setSearch({ right: next === 'all' ? null : next, page: null })}
          />
        </>
      }
    >
      <ErrorNote error={error} />
      {data?.flips.length === 0 && (
        <Card className="p-8 text-center text-muted">No case flipped{right && ' this way'}.</Card>
      )}
      {data && data.flips.length > 0 && (
        <Table
          label="Cases that flipped"
          columns={columns}
          rows={data.flips}
          rowKey={(flip) => flip.labelId}
          onRowClick={openCase}
        />
      )}
      <CaseDialog reportId={b.id} rules={b.rules} rows={data?.flips ?? []} />
    </Section>
  );
}
