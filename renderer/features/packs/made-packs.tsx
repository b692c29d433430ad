import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { urlOf, useCan } from '#renderer/app/index.ts';
import {
  Badge,
  ButtonLink,
  type Column,
  formatCount,
  RelativeTime,
  Section,
  Table,
} from '#renderer/ui/index.ts';
import { downloadPack, type PackView } from '#shared/contracts/transfer/packs.ts';

const COLUMNS: Column<PackView>[] = [
  {
    header: 'Pack',
    cell: ({ name, missingMedia }) => (
      <span className="flex flex-wrap items-center gap-2 font-medium wrap-anywhere">
        {name}
        {missingMedia > 0 && <Badge tone="warn">{formatCount(missingMedia, 'linked file')} missing</Badge>}
      </span>
    ),
  },
  {
    header: 'Rubric',
    cell: ({ rubric, rubricVersion }) => (
      <span className="text-muted">
        {rubric} v{rubricVersion}
      </span>
    ),
  },
  { header: 'Cases', align: 'right', cell: ({ cases }) => formatCount(cases) },
  {
    header: 'Labels back',
    cell: ({ returns }) =>
      returns.map(({ reviewer, labels }) => `${formatCount(labels)} from ${reviewer}`).join(', ') || (
        <span className="text-muted">None yet</span>
      ),
  },
  {
    header: 'Made',
    cell: ({ createdAt }) => <RelativeTime time={createdAt} className="whitespace-nowrap text-muted" />,
  },
];

const DOWNLOAD: Column<PackView> = {
  header: 'Actions',
  hideHeader: true,
  align: 'right',
  width: '8rem',
  cell: ({ id, name }) => (
    <ButtonLink
      download
      size="sm"
      variant="ghost"
      icon={Download}
      aria-label={`Download ${name}`}
      href={urlOf(downloadPack, { params: { id } })}
    >
      Download
    </ButtonLink>
  ),
};

export function MadePacks({ packs }: { packs: PackView[] }): ReactNode {
  const columns = useCan('admin') ? [...COLUMNS, DOWNLOAD] : COLUMNS;
  if (packs.length === 0) return null;
  return (
    <Section title="Made here">
      <Table label="Packs" columns={columns} rows={packs} rowKey={({ id }) => id} />
    </Section>
  );
}
