import type { Store } from '#platform/store/store.ts';
import type { RubricProgress, Steps } from '#shared/contracts/workstation/overview.ts';
import { hasLiveKey } from '#features/access/index.ts';
import { countCasesByStatus, type StatusCount, totalOf } from '#features/cases/index.ts';
import { hasReport } from '#features/reports/index.ts';
import { countAwaitingSecond } from '#features/review/index.ts';
import { type Rubric, rubricsOf } from '#features/rubrics/index.ts';

async function progressOf(
  store: Store,
  rubric: Rubric,
  personId: number,
  counts: StatusCount[] = [],
): Promise<RubricProgress> {
  const awaitingSecond = await countAwaitingSecond(store, rubric, personId);
  return {
    slug: rubric.slug,
    version: rubric.currentVersion,
    cases: totalOf(counts),
    passes: totalOf(counts, ({ label }) => label === 'pass'),
    fails: totalOf(counts, ({ label }) => label === 'fail'),
    // What the default queue would offer this person.
    waiting: totalOf(counts, ({ label }) => label === 'none') + awaitingSecond,
  };
}

export async function overviewOf(
  store: Store,
  { projectId, personId }: { projectId: number; personId: number },
): Promise<{ steps: Steps; rubrics: RubricProgress[] }> {
  const counts = await countCasesByStatus(store, { projectId });
  const byRubric = Map.groupBy(counts, (count) => count.rubricId);
  const rubrics = await Promise.all(
    rubricsOf(store, projectId).map((rubric) => progressOf(store, rubric, personId, byRubric.get(rubric.id))),
  );
  const hasKey = hasLiveKey(store, projectId);
  const steps = {
    project: true,
    key: hasKey,
    rubric: rubrics.length > 0,
    // Cases with no verdicts, in a project with no key, can only have been imported.
    product: counts.some(({ product }) => hasKey || product !== 'none'),
    labels: counts.some(({ label }) => label !== 'none'),
    report: hasReport(store, projectId),
  };
  return { steps, rubrics };
}
