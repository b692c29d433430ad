import type { ReactNode } from 'react';
import { href, Link, useApi } from '#renderer/app/index.ts';
import { type Column, ErrorNote, RelativeTime, Section, Table } from '#renderer/ui/index.ts';
import { type ImportView, listImports } from '#shared/contracts/transfer/transfer.ts';
import { ImportStatus, summaryOf } from './import-status.tsx';
import { UndoButton } from './undo-button.tsx';

const COLUMNS: Column<ImportView>[] = [
  {
    header: 'Import',
    cell: ({ id, name }) => (
      <Link
        to={href('/import', {}, { import: id })}
        className="block max-w-56 truncate font-medium hover:underline"
      >
        {name}
      </Link>
    ),
  },
  { header: 'Status', cell: ({ status }) => <ImportStatus status={status} /> },
  { header: 'Result', cell: (view) => <span className="text-muted">{summaryOf(view)}</span> },
  {
    header: 'By',
    cell: ({ author }) => <span className="block max-w-36 truncate text-muted">{author}</span>,
  },
  {
    header: 'When',
    cell: ({ createdAt }) => <RelativeTime time={createdAt} className="whitespace-nowrap text-muted" />,
  },
  {
    header: 'Actions',
    hideHeader: true,
    align: 'right',
    width: '6rem',
    cell: (view) => <UndoButton view={view} />,
  },
];

export function ImportHistory(): ReactNode {
  const { data, error } = useApi(listImports);
  if (!data?.imports.length) return <ErrorNote error={error} />;
  return (
    <Section title="History">
      <Table label="Imports" columns={COLUMNS} rows={data.imports} rowKey={({ id }) => id} />
    </Section>
  );
}
