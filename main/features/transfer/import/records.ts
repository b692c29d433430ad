import type { Platform } from '#platform/platform.ts';
import type { Store } from '#platform/store/store.ts';
import { isoTime } from '#shared/contracts/values.ts';
import type { ImportCounts, ImportView, Problem, UndoCounts } from '#shared/contracts/transfer/transfer.ts';
import { found } from '#shared/errors.ts';

/** Refused rows past this many are counted, but not listed. */
export const MOST_PROBLEMS = 100_000;

export interface Progress {
  counts: ImportCounts;
  share: number;
}

export interface ImportRecord {
  id: number;
  projectId: number;
  name: string;
  author: string;
  rubric: string | null;
  staging: string | null;
  jobId: number;
  undoJobId: number | null;
  progress: string;
  undone: string | null;
  createdAt: number;
}

const IMPORT = `
  SELECT id, project_id AS projectId, name, author, rubric, staging, job_id AS jobId, undo_job_id AS undoJobId,
    progress, undone, created_at AS createdAt FROM imports WHERE project_id = ?`;

export function requireImport(store: Store, projectId: number, id: number): ImportRecord {
  return found(store.get<ImportRecord>(`${IMPORT} AND id = ?`, projectId, id), `Import ${id}`);
}

export function latestImports(store: Store, projectId: number): ImportRecord[] {
  return store.all<ImportRecord>(`${IMPORT} ORDER BY id DESC LIMIT 100`, projectId);
}

export function viewOfImport({ jobs }: Platform, record: ImportRecord): ImportView {
  const { id, name, author, rubric } = record;
  const { counts, share } = JSON.parse(record.progress) as Progress;
  const undone = record.undone === null ? null : (JSON.parse(record.undone) as UndoCounts);
  const view = { id, name, author, rubric, counts, undone, createdAt: isoTime(record.createdAt) };
  const { status, error } = jobs.state(record.undoJobId ?? record.jobId);
  if (!undone || (status !== 'running' && status !== 'done')) return { ...view, status, error, share };
  const undoneShare = (undone.removed + undone.kept) / Math.max(1, counts.cases);
  return { ...view, status: status === 'done' ? 'undone' : 'undoing', error, share: undoneShare };
}

export function importView(platform: Platform, projectId: number, id: number): ImportView {
  return viewOfImport(platform, requireImport(platform.store, projectId, id));
}

export function problemsOf(
  store: Store,
  importId: number,
  limit: number,
  after = 0,
): (Problem & { id: number })[] {
  return store.all(
    'SELECT id, line, message FROM import_problems WHERE import_id = ? AND id > ? ORDER BY id LIMIT ?',
    importId,
    after,
    limit,
  );
}
