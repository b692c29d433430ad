import type { ReactNode } from 'react';
import { href, Link, navigate, useCan } from '#renderer/app/index.ts';
import { ButtonLink, type Column, formatCount, Table } from '#renderer/ui/index.ts';
import type { RubricProgress } from '#shared/contracts/workstation/overview.ts';

const pageOf = ({ slug }: RubricProgress): string => `/rubrics/${slug}`;

function LabelShare({ cases, passes, fails }: RubricProgress): ReactNode {
  const width = (count: number): string => `${(100 * count) / Math.max(cases, 1)}%`;
  return (
    <div className="flex items-center gap-3 whitespace-nowrap text-muted">
      <div className="flex h-1.5 w-28 shrink-0 overflow-hidden rounded-full bg-line">
        <div style={{ width: width(passes) }} className="bg-pass" />
        <div style={{ width: width(fails) }} className="bg-fail" />
      </div>
      {passes + fails === 0 ? 'None yet' : `${formatCount(passes)} pass, ${formatCount(fails)} fail`}
    </div>
  );
}

function ReviewLink({ slug, waiting }: RubricProgress): ReactNode {
  if (!useCan('reviewer') || waiting === 0) return null;
  return (
    <ButtonLink size="sm" to={href('/review', {}, { rubric: slug })}>
      Review {formatCount(waiting)}
    </ButtonLink>
  );
}

const COLUMNS: Column<RubricProgress>[] = [
  {
    header: 'Rubric',
    cell: (rubric) => (
      <Link to={pageOf(rubric)} className="font-medium wrap-anywhere">
        {rubric.slug}
      </Link>
    ),
  },
  { header: 'Current', width: '6rem', cell: ({ version }) => <span className="text-muted">v{version}</span> },
  { header: 'Cases', width: '7rem', align: 'right', cell: ({ cases }) => formatCount(cases) },
  { header: 'Labels', width: '20rem', cell: (rubric) => <LabelShare {...rubric} /> },
  {
    header: 'Review',
    width: '9rem',
    align: 'right',
    hideHeader: true,
    cell: (rubric) => <ReviewLink {...rubric} />,
  },
];

export function RubricTable({ rubrics }: { rubrics: RubricProgress[] }): ReactNode {
  return (
    <Table
      hasKeys
      label="Rubrics"
      columns={COLUMNS}
      rows={rubrics}
      rowKey={({ slug }) => slug}
      onRowClick={(rubric) => navigate(pageOf(rubric))}
    />
  );
}
