import { freeBytes } from '#platform/disk-space.ts';
import { handle } from '#platform/http/route.ts';
import type { JobKind, Schedule } from '#platform/jobs/job.ts';
import type { Platform } from '#platform/platform.ts';
import type { Reader } from '#platform/store/reader.ts';
import {
  type BackupView,
  DAILY_BACKUPS_KEPT,
  deleteBackup,
  listBackups,
  startBackup,
} from '#shared/contracts/workstation/maintenance.ts';
import { found, Refusal } from '#shared/errors.ts';
import { DAY_MS, HOUR_MS } from '#shared/units.ts';
import { ensureOwner, recordAudit } from '#features/access/index.ts';
import { notify } from '#features/notifications/index.ts';
import { backupsIn, removeBackup, wholeBackupsIn } from './backup-list.ts';
import { makeBackup } from './backup.ts';

const RETRY_AFTER_MS = 6 * HOUR_MS;

export const backupJob: JobKind<'daily' | 'manual'> = {
  name: 'backup',
  concurrency: 1,
  async run(platform, { input: kind, signal }) {
    const { missingMedia } = await makeBackup(platform, kind, { signal });
    const daily = (await wholeBackupsIn(platform.folder)).filter((backup) => backup.kind === 'daily');
    for (const old of daily.slice(DAILY_BACKUPS_KEPT)) await removeBackup(old);
    if (missingMedia > 0) {
      throw new Refusal(500, `The backup lacks ${missingMedia} media files. \`assay doctor\` names them.`);
    }
  },
  ended(_platform, tx, _kind, { error }) {
    tx.publish(null, 'backups');
    if (error === null) return;
    notify(tx, {
      personId: ensureOwner(tx),
      title: 'A backup failed',
      detail: error,
      link: '/settings/backups',
      isFailure: true,
    });
  },
};

function lastAttempt(store: Reader): { status: string; error: string | null; createdAt: number } | undefined {
  return store.get(
    `SELECT status, error, created_at AS createdAt FROM jobs
     WHERE project_id IS NULL AND kind = 'backup' ORDER BY id DESC LIMIT 1`,
  );
}

function begin({ store, jobs }: Platform, kind: 'daily' | 'manual'): Promise<void> {
  return store.write((tx) => {
    if (lastAttempt(tx)?.status !== 'running') jobs.start(tx, backupJob, null, kind);
    tx.publish(null, 'backups');
  });
}

function putsOffDaily({ kind, createdAt, isWhole }: BackupView, now: number): boolean {
  // One dated far ahead, by a clock that was wrong, must not put off all the rest.
  const isRecent = Math.abs(now - Date.parse(createdAt)) < DAY_MS;
  // Someone who is trying one backup after another must not lose the oldest meanwhile.
  return isRecent && (kind === 'before-restore' || (kind === 'daily' && isWhole));
}

/** Looks often, since a laptop may be asleep at any fixed hour. */
export const backUpDaily: Schedule = {
  name: 'back up daily',
  everyMs: 10 * 60_000,
  async run(platform) {
    const { store, folder } = platform;
    const now = Date.now();
    const hasWork = store.value('SELECT 1 FROM projects WHERE created_at < ?', now - HOUR_MS) !== undefined;
    const attempt = lastAttempt(store);
    if (!hasWork || (attempt?.error && now - attempt.createdAt < RETRY_AFTER_MS)) return;
    const isFresh = (await backupsIn(folder)).some((backup) => putsOffDaily(backup, now));
    if (!isFresh) await begin(platform, 'daily');
  },
};

export const backupRoutes = [
  handle(listBackups, async ({ platform: { store, folder } }) => {
    const attempt = lastAttempt(store);
    return {
      backups: await backupsIn(folder),
      dataFolder: folder.root,
      freeBytes: freeBytes(folder.backups),
      isRunning: attempt?.status === 'running',
      problem: attempt?.error ?? null,
    };
  }),

  handle(startBackup, ({ platform }) => begin(platform, 'manual')),

  handle(deleteBackup, async ({ platform, caller, params }) => {
    const backup = (await backupsIn(platform.folder)).find(({ name }) => name === params.name);
    await removeBackup(found(backup, 'The backup'));
    await platform.store.write((tx) => {
      const action = `Deleted the backup ${params.name}`;
      recordAudit(tx, { projectId: null, kind: 'deletion', actor: caller.name, action });
      tx.publish(null, 'backups');
    });
  }),
];
