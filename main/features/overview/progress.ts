import type { Store } from '#platform/store/store.ts';
import type { RubricProgress, Steps } from '#shared/contracts/workstation/overview.ts';
import { hasLiveKey } from '#features/access/index.ts';
import { type Bucket, bucketsMatching, sizeOf } from '#features/cases/index.ts';
import { hasReport } from '#features/reports/index.ts';
import { type Rubric, rubricsOf } from '#features/rubrics/index.ts';

function progressOf(rubric: Rubric, buckets: Bucket[] = []): RubricProgress {
  const count = (matches: (bucket: Bucket) => boolean): number => sizeOf(buckets.filter(matches));
  return {
    slug: rubric.slug,
    version: rubric.currentVersion,
    cases: sizeOf(buckets),
    passes: count(({ label }) => label === 'pass'),
    fails: count(({ label }) => label === 'fail'),
    waiting: count(({ standing }) => standing !== 'labelled'),
  };
}

export function overviewOf(store: Store, projectId: number): { steps: Steps; rubrics: RubricProgress[] } {
  const buckets = bucketsMatching(store, projectId);
  const byRubric = Map.groupBy(buckets, (bucket) => bucket.rubricId);
  const rubrics = rubricsOf(store, projectId).map((rubric) => progressOf(rubric, byRubric.get(rubric.id)));
  const hasKey = hasLiveKey(store, projectId);
  const steps = {
    project: true,
    key: hasKey,
    rubric: rubrics.length > 0,
    // Cases with no verdicts, in a project with no key, can only have been imported.
    product: buckets.some(({ product }) => hasKey || product !== 'none'),
    labels: buckets.some(({ label }) => label !== 'none'),
    report: hasReport(store, projectId),
  };
  return { steps, rubrics };
}
