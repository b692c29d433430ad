import type { Platform } from '#platform/platform.ts';
import { type ImportPlan, type ImportPreview, SINGLE_USES } from '#shared/contracts/transfer/transfer.ts';
import { badField } from '#shared/errors.ts';
import type { Source } from '../read/source.ts';
import { importJob, stampOf } from './job.ts';
import type { Progress } from './records.ts';
import { ensureRubric } from './rubric-map.ts';

export interface NewImport {
  projectId: number;
  name: string;
  author: string;
  source: Source;
  /** A folder to remove once the import has ended. */
  staging?: string;
  plan: ImportPlan;
  preview: Pick<ImportPreview, 'kind' | 'reading' | 'rubrics'>;
}

export function checkPlan({ columns, rubric }: ImportPlan, kind: ImportPreview['kind']): void {
  if (kind === 'assay') return;
  if (!rubric) throw badField('rubric', 'is required');
  for (const use of SINGLE_USES) {
    const names = columns.filter((column) => column.use === use).map(({ name }) => `"${name}"`);
    if (names.length > 1) throw badField('columns', `${names.join(' and ')} cannot both be the ${use}`);
  }
  if (!columns.some(({ use }) => use === 'part' || use === 'media')) {
    throw badField('columns', 'must have at least one part, for reviewers to look at');
  }
}

/** Inside a write. Returns the ids of the import and of its job. */
export function startImport(platform: Platform, started: NewImport): { importId: number; jobId: number } {
  const { projectId, name, author, source, staging, preview } = started;
  const plan = { ...started.plan, ...preview.reading };
  checkPlan(plan, preview.kind);
  if (preview.kind !== 'assay') ensureRubric(platform, projectId, plan.rubric!, author);
  const progress: Progress = {
    counts: { rows: 0, cases: 0, labels: 0, verdicts: 0, repeated: 0, refused: 0 },
    share: 0,
  };
  const importId = platform.store.insert(
    'INSERT INTO imports (project_id, name, author, rubric, staging, progress, created_at) VALUES (?, ?, ?, ?, ?, ?, ?)',
    projectId,
    name,
    author,
    preview.rubrics.length > 1 ? null : (plan.rubric ?? preview.rubrics[0] ?? null),
    staging ?? null,
    JSON.stringify(progress),
    Date.now(),
  );
  const jobId = platform.jobs.start(platform.store, importJob, projectId, {
    importId,
    projectId,
    source,
    plan,
    stamp: stampOf(source, plan),
  });
  platform.store.run('UPDATE imports SET job_id = ? WHERE id = ?', jobId, importId);
  platform.events.publish(projectId, 'imports');
  return { importId, jobId };
}
