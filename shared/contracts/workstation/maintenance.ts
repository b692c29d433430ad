import * as z from 'zod';
import { timestamp } from '../values.ts';
import { contract } from '../route.ts';

export const BACKUP_KINDS = ['daily', 'manual', 'before-restore', 'before-upgrade'] as const;
export type BackupKind = (typeof BACKUP_KINDS)[number];

export const DAILY_BACKUPS_KEPT = 7;

/** What a restore does besides bringing back the data, which the page and the command say beforehand. */
export const RESTORE_EFFECTS = [
  'Cases, labels, rubrics and settings go back to the backup.',
  'Projects, keys and people added since are gone.',
  'Everyone is signed out, unused links are void and sharing is turned off.',
];

export const RESTORE_KEEPS = [
  'Revoked keys stay revoked, removed people stay out, and the audit trail keeps its entries.',
  'Passwords, roles and other permissions stay as they are now.',
];

const backupView = z.object({
  name: z.string(),
  path: z.string(),
  kind: z.enum(BACKUP_KINDS),
  createdAt: timestamp,
  databaseBytes: z.number(),
  /** False for one that was cut short or is otherwise damaged, and cannot be restored. */
  isWhole: z.boolean(),
});
export type BackupView = z.infer<typeof backupView>;

export const listBackups = contract({
  method: 'GET',
  path: '/api/app/backups',
  summary: "The backups in the workstation's data folder, newest first",
  access: 'owner',
  response: z.object({
    backups: z.array(backupView),
    dataFolder: z.string(),
    freeBytes: z.number(),
    isRunning: z.boolean(),
    /** Why the last attempt failed. */
    problem: z.string().nullable(),
  }),
  topics: ['backups'],
});

export const startBackup = contract({
  method: 'POST',
  path: '/api/app/backups',
  summary: 'Start a backup now',
  access: 'owner',
});

export const deleteBackup = contract({
  method: 'DELETE',
  path: '/api/app/backups/:name',
  summary: 'Delete a backup',
  access: 'owner',
  params: z.object({ name: z.string() }),
});

export const deleteProject = contract({
  method: 'POST',
  path: '/api/app/project-deletions',
  summary: "Delete the project for good. The body repeats the project's name",
  access: 'owner',
  body: z.object({ name: z.string() }),
  response: z.object({ jobId: z.int() }),
  status: 202,
});

export const clearCache = contract({
  method: 'POST',
  path: '/api/app/cache-clearings',
  summary: 'Tell this browser to drop the media that it has cached',
  access: 'person',
});
