import { BACKUP_KINDS, type BackupKind } from '#shared/contracts/workstation/maintenance.ts';

const NAME = new RegExp(
  `^assay-(\\d{4}-\\d\\d-\\d\\d)T(\\d\\d)(\\d\\d)(\\d\\d\\.\\d{3})Z-(${BACKUP_KINDS.join('|')})$`,
);

/** Ends a backup's name until it is whole. */
export const UNFINISHED = '.unfinished';

/** The name of a backup's folder. It sorts by time, and has no colon for Windows to refuse. */
export function backupName(kind: BackupKind, time = Date.now()): string {
  return `assay-${new Date(time).toISOString().replaceAll(':', '')}-${kind}`;
}

export function parseBackupName(name: string): { kind: BackupKind; createdAt: string } | undefined {
  const [, day, hours, minutes, seconds, kind] = NAME.exec(name) ?? [];
  return day ? { kind: kind as BackupKind, createdAt: `${day}T${hours}:${minutes}:${seconds}Z` } : undefined;
}
