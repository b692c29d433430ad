import { handle } from '#platform/http/route.ts';
import type { Platform } from '#platform/platform.ts';
import {
  getSurvey,
  startSurvey,
  stopSurvey,
  type SurveyOutcome,
  type SurveyView,
} from '#shared/contracts/questions/questions.ts';
import { Refusal } from '#shared/errors.ts';
import { bucketsMatching, sizeOf } from '#features/cases/index.ts';
import { requireRubric, requireVersion } from '#features/rubrics/index.ts';
import { judgeOf, surveyJob } from './survey.ts';

function viewOf({ store, jobs }: Platform, projectId: number, slug: string): SurveyView {
  const row = store.get<{ jobId: number; outcome: string | null }>(
    'SELECT job_id AS jobId, outcome FROM surveys JOIN jobs ON jobs.id = job_id WHERE rubric_id = ?',
    requireRubric(store, projectId, slug).id,
  );
  return {
    unlabelled: sizeOf(bucketsMatching(store, projectId, { rubric: slug, label: 'none' })),
    job: row ? jobs.state(row.jobId) : null,
    outcome: row?.outcome ? (JSON.parse(row.outcome) as SurveyOutcome) : null,
  };
}

export const surveyRoutes = [
  handle(getSurvey, ({ platform, caller, params }) => viewOf(platform, caller.projectId, params.slug)),

  handle(startSurvey, ({ platform, caller: { projectId }, params: { slug }, body: { limit } }) =>
    platform.store.write((tx) => {
      const { store, jobs } = platform;
      const rubric = requireRubric(store, projectId, slug);
      const version = requireVersion(store, rubric);
      const { job, unlabelled } = viewOf(platform, projectId, slug);
      if (job?.status === 'running')
        throw new Refusal(409, 'The judge is already being asked about this rubric');
      if (unlabelled === 0) throw new Refusal(409, `${slug} has no unlabelled cases`);
      judgeOf(platform, version);
      tx.run(
        `INSERT INTO surveys (rubric_id, project_id, job_id) VALUES (?, ?, ?)
         ON CONFLICT (rubric_id) DO UPDATE SET job_id = excluded.job_id`,
        rubric.id,
        projectId,
        jobs.start(tx, surveyJob, projectId, { projectId, slug, version: version.version, limit }),
      );
      return viewOf(platform, projectId, slug);
    }),
  ),

  handle(stopSurvey, async ({ platform, caller: { projectId }, params: { slug } }) => {
    const { job } = viewOf(platform, projectId, slug);
    if (job) await platform.jobs.cancel(job.id);
    return viewOf(platform, projectId, slug);
  }),
];
