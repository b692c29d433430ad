import { History, KeyRound, ListChecks, type LucideIcon, Settings2, Trash2, User } from 'lucide-react';
import type { ReactNode } from 'react';
import { useApiPages } from '#renderer/app/index.ts';
import {
  Button,
  Card,
  type Column,
  EmptyState,
  ErrorNote,
  formatTime,
  Section,
  Table,
} from '#renderer/ui/index.ts';
import { type AuditEntry, listAudit } from '#shared/contracts/access/audit.ts';

const ICONS: Record<AuditEntry['kind'], LucideIcon> = {
  key: KeyRound,
  person: User,
  version: ListChecks,
  deletion: Trash2,
  settings: Settings2,
};

const COLUMNS: Column<AuditEntry>[] = [
  {
    header: 'What',
    cell({ kind, action }) {
      const Icon = ICONS[kind];
      return (
        <span className="flex gap-2.5 wrap-anywhere">
          <Icon className="mt-0.5 text-faint" />
          {action}
        </span>
      );
    },
  },
  { header: 'Who', width: '9rem', cell: ({ actor }) => <span className="wrap-anywhere">{actor}</span> },
  {
    header: 'When',
    width: '11rem',
    align: 'right',
    cell: ({ createdAt }) => <span className="whitespace-nowrap text-muted">{formatTime(createdAt)}</span>,
  },
];

export function AuditTrail(): ReactNode {
  const trail = useApiPages(listAudit, {}, ({ older }) => (older === null ? null : { before: older }));
  const entries = trail.data?.pages.flatMap((page) => page.entries);
  return (
    <Section title="Changes" description="Keys, people, rubric versions and deletions, newest first.">
      <ErrorNote error={trail.error} />
      {entries?.length === 0 ? (
        <Card>
          <EmptyState icon={History} title="Nothing yet">
            Create a key or invite someone, and it is recorded here.
          </EmptyState>
        </Card>
      ) : (
        entries && <Table label="Audit trail" columns={COLUMNS} rows={entries} rowKey={(entry) => entry.id} />
      )}
      {trail.hasNextPage && (
        <Button busy={trail.isFetchingNextPage} onClick={() => void trail.fetchNextPage()}>
          Show older
        </Button>
      )}
    </Section>
  );
}
