import { randomUUID } from 'node:crypto';
import type { JobKind } from '#platform/jobs/job.ts';
import type { Platform } from '#platform/platform.ts';
import { markForErasing } from '#platform/store/erasing.ts';
import type { UndoCounts } from '#shared/contracts/transfer/transfer.ts';
import { Refusal } from '#shared/errors.ts';
import { recordAudit } from '#features/access/index.ts';
import { caseById, firstWithin, type CaseRecord, removeCases } from '#features/cases/index.ts';
import { withdrawLabel } from '#features/review/index.ts';
import { Pace } from './pace.ts';
import { type ImportRecord, requireImport, viewOfImport } from './records.ts';
import { showLatestVerdicts } from './saving.ts';
import { firstSpan, type Kind, type Span, wasAdded } from './spans.ts';

interface Undoing {
  platform: Platform;
  projectId: number;
  importId: number;
  counts: UndoCounts;
}

function undoCases({ platform, importId, counts }: Undoing, ids: readonly number[]): void {
  const { store } = platform;
  const isUntouched = ({ id, revisionId }: CaseRecord): boolean =>
    wasAdded(store, importId, 'revisions', revisionId) &&
    store
      .column<number>('SELECT id FROM labels WHERE case_id = ? AND withdrawn_at IS NULL', id)
      .every((labelId) => wasAdded(store, importId, 'labels', labelId));
  const untouched = ids.map((id) => caseById(store, id)!).filter(isUntouched);
  removeCases(platform, untouched);
  counts.removed += untouched.length;
  counts.kept += ids.length - untouched.length;
}

function undoLabel({ platform, counts }: Undoing, id: number): void {
  const { store } = platform;
  const label = store.get<{ caseId: number; uid: string; withdrawnAt: number | null }>(
    'SELECT case_id AS caseId, uid, withdrawn_at AS withdrawnAt FROM labels WHERE id = ?',
    id,
  )!;
  // Another uid lets the same label be imported again, and the rubric is not the import's to edit.
  const uid = randomUUID();
  store.run('UPDATE labels SET uid = ?, added_version = NULL WHERE id = ?', uid, id);
  if (label.withdrawnAt !== null) return;
  withdrawLabel(platform, caseById(store, label.caseId)!, uid);
  counts.withdrawn++;
}

function undoJudgment({ platform, projectId }: Undoing, id: number, span: Span): void {
  const caseId = platform.store.value<number>(
    'SELECT r.case_id FROM judgments j JOIN revisions r ON r.id = j.revision_id WHERE j.id = ? AND j.project_id = ? AND j.created_at <= ?',
    id,
    projectId,
    span.writtenAt,
  );
  if (caseId === undefined) return;
  platform.store.run('DELETE FROM judgments WHERE id = ?', id);
  showLatestVerdicts(platform, caseById(platform.store, caseId)!);
}

// Cases go first, taking their labels and verdicts with them. What is left is on cases that stay.
const STEPS: [kind: Kind, undo: (undoing: Undoing, ids: number[], span: Span) => void][] = [
  ['cases', undoCases],
  ['labels', (undoing, ids) => ids.forEach((id) => undoLabel(undoing, id))],
  ['judgments', (undoing, ids, span) => ids.forEach((id) => undoJudgment(undoing, id, span))],
];

const ROWS_AT_ONCE = 20;
const BYTES_AT_ONCE = 100_000;

export const undoJob: JobKind<{ importId: number; projectId: number }> = {
  name: 'undo import',
  concurrency: 1,

  async run(platform, { input: { importId, projectId }, id, signal }) {
    const { store } = platform;
    const counts = JSON.parse(requireImport(store, projectId, importId).undone!) as UndoCounts;
    const pace = new Pace(store, { id, signal });
    for (const [kind, undo] of STEPS) {
      const nextIds = `SELECT id FROM ${kind} WHERE id > ? AND id <= ? ORDER BY id LIMIT ${ROWS_AT_ONCE}`;
      // Each span shrinks as it is undone, so a restart carries on with what is left.
      const undoSome = (): boolean => {
        const span = firstSpan(store, importId, kind);
        if (!span) return false;
        const next = store.column<number>(nextIds, span.after, span.through);
        const ids = kind === 'cases' ? firstWithin(store, next, BYTES_AT_ONCE) : next;
        undo({ platform, projectId, importId, counts }, ids, span);
        if (ids.length === 0) store.run('DELETE FROM import_spans WHERE id = ?', span.id);
        else store.run('UPDATE import_spans SET after = ? WHERE id = ?', ids.at(-1), span.id);
        return true;
      };
      while (firstSpan(store, importId, kind)) {
        await pace.write((hasTime) => {
          while (undoSome() && hasTime());
          markForErasing(store);
          store.run('UPDATE imports SET undone = ? WHERE id = ?', JSON.stringify(counts), importId);
          platform.events.publish(projectId, 'imports');
        });
      }
    }
  },

  ended: (_platform, tx, { projectId }) => tx.publish(projectId, 'imports'),
};

/** Inside a write. Returns the job's id. */
export function startUndo(platform: Platform, record: ImportRecord, actor: string): number {
  const { id: importId, projectId } = record;
  const { status } = viewOfImport(platform, record);
  if (status === 'running') throw new Refusal(409, 'The import is still running. Cancel it first.');
  if (status === 'undoing' || status === 'undone')
    throw new Refusal(409, 'The import has been undone already.');
  const jobId = platform.jobs.start(platform.store, undoJob, projectId, { importId, projectId });
  const counts: UndoCounts = { removed: 0, kept: 0, withdrawn: 0 };
  platform.store.run(
    'UPDATE imports SET undo_job_id = ?, undone = ifnull(undone, ?) WHERE id = ?',
    jobId,
    JSON.stringify(counts),
    importId,
  );
  recordAudit(platform.store, { projectId, kind: 'deletion', actor, action: `Undid import ${importId}` });
  platform.events.publish(projectId, 'imports');
  return jobId;
}
