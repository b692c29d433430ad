import { handle } from '#platform/http/route.ts';
import { markForErasing } from '#platform/store/erasing.ts';
import type { Job, JobKind, Schedule } from '#platform/jobs/job.ts';
import type { Platform } from '#platform/platform.ts';
import type { Store } from '#platform/store/store.ts';
import { deleteProject } from '#shared/contracts/workstation/maintenance.ts';
import { badField, found } from '#shared/errors.ts';
import { HOUR_MS } from '#shared/units.ts';
import { closeProject, ensureOwner, projectName, recordAudit } from '#features/access/index.ts';
import {
  bucketsMatching,
  caseById,
  firstWithin,
  rewriteSearchIndex,
  removeCases,
  sizeOf,
} from '#features/cases/index.ts';
import { notify } from '#features/notifications/index.ts';
import { eraseRemains } from './erase.ts';

/** The commit takes about as long again. */
const BATCH_MS = 3;
const FEW_CASES = 1000;
const LARGEST_BATCH = 2000;
/** Taking a case out of the search index costs by its length, which may jump from one batch to the next. */
const BATCH_BYTES = 128_000;

/** Calls `remove` in one short write after another, until it removes nothing. */
async function inBatches(
  store: Store,
  signal: AbortSignal,
  remove: (limit: number) => number,
): Promise<void> {
  let limit = 8;
  const batch = (): number => {
    const start = performance.now();
    const removed = remove(limit);
    const isQuick = performance.now() - start < BATCH_MS;
    limit = Math.min(Math.ceil(removed * (isQuick ? 1.2 : 0.8)), LARGEST_BATCH);
    return removed;
  };
  while ((await store.write(batch)) > 0) signal.throwIfAborted();
}

function removeCasesOf(platform: Platform, projectId: number, limit: number): number {
  const { store } = platform;
  // By bucket, since that index keeps to the order of the rows on the disk.
  const next = store.column<number>(
    'SELECT id FROM cases WHERE bucket_id IN (SELECT id FROM buckets WHERE project_id = ? AND size > 0) LIMIT ?',
    projectId,
    limit,
  );
  const ids = firstWithin(store, next, BATCH_BYTES);
  removeCases(
    platform,
    ids.map((id) => caseById(store, id)!),
  );
  return ids.length;
}

/**
 * A step of a merge is bounded by what it writes, so one over nothing but deleted entries would
 * never pause. Merging each time that half the cases have gone keeps every step short.
 */
async function removeAllCases(platform: Platform, job: Job<number>): Promise<void> {
  const { store } = platform;
  const { input: projectId, signal } = job;
  const total = sizeOf(bucketsMatching(store, projectId));
  let left = total;
  const removeDownTo = (floor: number): Promise<void> =>
    inBatches(store, signal, (limit) => {
      const removed = left > floor ? removeCasesOf(platform, projectId, limit) : 0;
      job.progress(total - (left -= removed), total);
      return removed;
    });
  for (let floor = total / 2; floor > FEW_CASES; floor /= 2) {
    await removeDownTo(floor);
    await rewriteSearchIndex(store, signal);
  }
  await removeDownTo(-Infinity);
}

/** Newest first, which empties a table before those that it refers to. */
const OTHER_TABLES = `
  SELECT DISTINCT t.name FROM sqlite_schema t JOIN pragma_foreign_key_list(t.name) k
  WHERE t.type = 'table' AND k."table" = 'projects' AND k."from" = 'project_id' AND k.on_delete = 'CASCADE'
    AND t.name NOT IN ('cases', 'rubrics')
  ORDER BY t.rowid DESC`;

/** These would otherwise go with the project's own row, all in one write. */
const RUBRIC_TABLES = ['verdict_hours', 'rubric_versions'];

async function run(platform: Platform, job: Job<number>): Promise<void> {
  const { store } = platform;
  const { input: projectId, signal } = job;
  await platform.jobs.cancelProject(projectId);

  await removeAllCases(platform, job);
  for (const table of store.column<string>(OTHER_TABLES)) {
    await inBatches(store, signal, (limit) =>
      store.run(`DELETE FROM ${table} WHERE project_id = ? LIMIT ?`, projectId, limit),
    );
  }
  for (const table of RUBRIC_TABLES) {
    const sql = `DELETE FROM ${table} WHERE rubric_id IN (SELECT id FROM rubrics WHERE project_id = ?) LIMIT ?`;
    await inBatches(store, signal, (limit) => store.run(sql, projectId, limit));
  }
  await store.write((tx) => {
    // A request that was already under way may have logged a few more.
    while (removeCasesOf(platform, projectId, LARGEST_BATCH) > 0);
    tx.run('DELETE FROM projects WHERE id = ?', projectId);
    markForErasing(tx);
  });
  await eraseRemains(platform, signal);
}

export const deleteProjectJob: JobKind<number> = {
  name: 'delete project',
  concurrency: 1,
  run,
  ended(platform, _tx, _projectId, { error }) {
    if (error === null) return;
    notify(platform.store, {
      personId: ensureOwner(platform.store),
      title: 'A deleted project is not yet erased',
      detail: `${error} Assay will try again within the hour.`,
      isFailure: true,
    });
  },
};

export const resumeDeletions: Schedule = {
  name: 'resume deletions',
  everyMs: HOUR_MS,
  async run({ store, jobs }) {
    const stuck = store.column<number>(
      `SELECT id FROM projects WHERE deleted_at IS NOT NULL AND NOT EXISTS (
         SELECT 1 FROM jobs WHERE status = 'running' AND kind = 'delete project' AND input = CAST(projects.id AS TEXT))`,
    );
    await store.writeEach(stuck, (tx, projectId) => jobs.start(tx, deleteProjectJob, null, projectId));
  },
};

export const deleteProjectRoute = handle(deleteProject, ({ platform, caller, body }) =>
  platform.store.write((tx) => {
    const projectId = found(caller.projectId, 'The project');
    const name = projectName(platform.store, projectId);
    if (body.name.trim() !== name)
      throw badField('name', `must be "${name}", to confirm that it is to be deleted`);
    closeProject(tx, projectId);
    const action = `Deleted the project "${name}"`;
    recordAudit(tx, { projectId: null, kind: 'deletion', actor: caller.name, action });
    return { jobId: platform.jobs.start(tx, deleteProjectJob, null, projectId) };
  }),
);
