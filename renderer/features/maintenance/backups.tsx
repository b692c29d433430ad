import { Archive, History, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useAction, useApi } from '#renderer/app/index.ts';
import {
  Badge,
  Card,
  CodeBlock,
  type Column,
  Confirm,
  Dialog,
  EmptyState,
  ErrorNote,
  formatBytes,
  formatTime,
  IconButton,
  KeyButton,
  Section,
  Table,
} from '#renderer/ui/index.ts';
import {
  type BackupKind,
  type BackupView,
  DAILY_BACKUPS_KEPT,
  deleteBackup,
  listBackups,
  RESTORE_EFFECTS,
  RESTORE_KEEPS,
  startBackup,
} from '#shared/contracts/workstation/maintenance.ts';
import { MAINTENANCE_KEYS } from './keys.ts';

const KINDS: Record<BackupKind, string> = {
  daily: 'Daily',
  manual: 'On request',
  'before-restore': 'Before a restore',
  'before-upgrade': 'Before an upgrade',
};

/** A path as one word of a shell command, in which nothing is expanded. */
function quoted(path: string): string {
  const isWindows = /^[A-Za-z]:\\|^\\\\/.test(path);
  return isWindows ? `"${path}"` : `'${path.replaceAll("'", "'\\''")}'`;
}

export function Backups(): ReactNode {
  const { data, error } = useApi(listBackups);
  const start = useAction(startBackup);
  if (!data) return <ErrorNote error={error} />;
  const dataOption = `--data ${quoted(data.dataFolder)}`;

  const columns: Column<BackupView>[] = [
    { header: 'Made', cell: (backup) => <span className="font-medium">{formatTime(backup.createdAt)}</span> },
    { header: 'Kind', cell: (backup) => KINDS[backup.kind] },
    {
      header: 'Database',
      align: 'right',
      cell: (backup) =>
        backup.isWhole ? formatBytes(backup.databaseBytes) : <Badge tone="warn">Damaged</Badge>,
    },
    {
      header: 'Actions',
      hideHeader: true,
      align: 'right',
      width: '7rem',
      cell: (backup) => <BackupActions backup={backup} dataOption={dataOption} />,
    },
  ];

  return (
    <>
      <Section
        title="In the data folder"
        description={`One is made each day, and the last ${DAILY_BACKUPS_KEPT} are kept. The disk has ${formatBytes(data.freeBytes)} free.`}
        actions={
          <KeyButton
            shortcut={MAINTENANCE_KEYS.backUp}
            variant="primary"
            busy={data.isRunning || start.isPending}
            onClick={() => start.mutate({})}
          >
            {data.isRunning ? 'Backing up' : 'Back up now'}
          </KeyButton>
        }
      >
        <ErrorNote error={start.error ?? data.problem} />
        {data.backups.length > 0 ? (
          <Table label="Backups" columns={columns} rows={data.backups} rowKey={(backup) => backup.name} />
        ) : (
          <Card>
            <EmptyState icon={Archive} title="No backups yet">
              The first is made an hour after your first project.
            </EmptyState>
          </Card>
        )}
      </Section>
      <Section
        title="On another disk"
        description="This makes a full copy, media included, while Assay runs."
      >
        <CodeBlock wrap code={`assay backup FOLDER ${dataOption}`} />
      </Section>
      <Section
        title="Check the data"
        description="This reads the database and every media file, and changes nothing."
      >
        <CodeBlock wrap code={`assay doctor ${dataOption}`} />
      </Section>
    </>
  );
}

function BackupActions({ backup, dataOption }: { backup: BackupView; dataOption: string }): ReactNode {
  const [asking, setAsking] = useState<'restore' | 'delete'>();
  const remove = useAction(deleteBackup);
  const close = (): void => setAsking(undefined);
  const made = formatTime(backup.createdAt);
  return (
    <>
      {backup.isWhole && <IconButton icon={History} label="Restore" onClick={() => setAsking('restore')} />}
      <IconButton icon={Trash2} label="Delete" onClick={() => setAsking('delete')} />
      <Dialog
        open={asking === 'restore'}
        onClose={close}
        title={`Go back to ${made}`}
        description="Quit Assay, run this, and start it again. What is there now is kept as another backup."
      >
        <CodeBlock wrap code={`assay restore ${quoted(backup.path)} ${dataOption}`} />
        <ul className="list-disc space-y-1 pl-5 text-muted">
          {[...RESTORE_EFFECTS, ...RESTORE_KEEPS].map((effect) => (
            <li key={effect}>{effect}</li>
          ))}
        </ul>
      </Dialog>
      <Confirm
        danger
        open={asking === 'delete'}
        onClose={close}
        title={`Delete the backup of ${made}?`}
        confirmLabel="Delete backup"
        onConfirm={() => remove.mutateAsync({ params: { name: backup.name } })}
      >
        <p>Your current data and the other backups are not touched.</p>
      </Confirm>
    </>
  );
}
