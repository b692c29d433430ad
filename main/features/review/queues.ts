import type { Store } from '#platform/store/store.ts';
import type { CaseFilter } from '#shared/contracts/cases/cases.ts';
import type { QueueChoice } from '#shared/contracts/review/queues.ts';
import { found } from '#shared/errors.ts';
import { type Bucket, bucketsMatching, newestIn, selectCases } from '#features/cases/index.ts';
import type { Rubric } from '#features/rubrics/index.ts';
import { casesAt, listedPool, newestPool, type Pool, randomPool } from './pools.ts';
import { rankedQueuesOf } from './ranked.ts';

/** A queue that no bucket describes is looked into this far. */
export const LISTED_LIMIT = 2000;

export interface Queue {
  name: string;
  title: string;
  about: string;
  pool(): Pool;
  /** Cases that wait for a second reviewer are mixed in, unmarked. */
  takesOverlap?: boolean;
  /** Being in this queue tells the reviewer what the grader said. */
  revealsVerdict?: boolean;
}

const isOpen = ({ standing }: Bucket): boolean => standing === 'unlabelled' || standing === 'changed';

function bucketsOf(store: Store, rubric: Rubric, filter?: CaseFilter): Bucket[] {
  return bucketsMatching(store, rubric.projectId, { ...filter, rubric: rubric.slug });
}

/** Reports regrade labelled cases, so these are offered too, until someone labels them afresh. */
function contestedCases(store: Store, rubric: Rubric): number[] {
  const buckets = bucketsOf(store, rubric, { disagree: 'product-regrade' });
  return store.column<number>(
    `SELECT c.id FROM json_each(?) given CROSS JOIN cases c ON c.id = given.value
     JOIN judgments j ON j.id = c.regrade_id
     LEFT JOIN labels l ON l.id = c.label_id AND l.revision = c.revision
     WHERE l.id IS NULL OR l.created_at < j.created_at ORDER BY l.id IS NOT NULL, c.id DESC`,
    JSON.stringify(newestIn(store, buckets, { limit: LISTED_LIMIT })),
  );
}

function rankedPool(store: Store, rubric: Rubric, revisionIds: readonly number[]): Pool {
  const open = newestPool(store, bucketsOf(store, rubric).filter(isOpen));
  const cases = casesAt(store, rubric.id, revisionIds).filter((each) => open.holds(each));
  return listedPool(cases.map(({ id }) => id));
}

/** The queues that a reviewer can pick from, the default first. */
export function queuesOf(store: Store, rubric: Rubric): Queue[] {
  const open = (filter?: CaseFilter): Bucket[] => bucketsOf(store, rubric, filter).filter(isOpen);
  return [
    {
      name: 'random',
      title: 'Random',
      about: 'A fair sample, which estimates for all output rest on.',
      pool: () => randomPool(store, [open()]),
      takesOverlap: true,
    },
    {
      name: 'balanced',
      title: 'Balanced',
      about: 'As many of the product’s fails as its passes, at random. Finds rare fails sooner.',
      pool: () => randomPool(store, [...Map.groupBy(open(), (bucket) => bucket.product).values()]),
      takesOverlap: true,
    },
    {
      name: 'newest',
      title: 'Newest',
      about: 'What the product logged last.',
      pool: () => newestPool(store, open()),
      takesOverlap: true,
    },
    {
      name: 'disagree',
      title: 'Graders disagree',
      about: 'The product and the regrade differ, and nobody has labelled the case since.',
      pool: () => listedPool(contestedCases(store, rubric)),
    },
    {
      name: 'changed',
      title: 'Changed since labelled',
      about: 'Logged again with other content after their label.',
      pool: () => newestPool(store, open({ standing: 'changed' })),
    },
    {
      name: 'adjudication',
      title: 'Adjudication',
      about: 'Reviewers disagree. Your label settles it.',
      pool: () => newestPool(store, bucketsOf(store, rubric, { standing: 'disputed' })),
    },
    ...rankedQueuesOf(store, rubric).map(({ revisionIds, ...queue }) => ({
      ...queue,
      pool: () => rankedPool(store, rubric, revisionIds),
    })),
  ];
}

type ChosenQueue = Omit<Queue, 'title' | 'about'>;

/** A filter that says nothing of labels offers only the cases that still need one. */
async function filterQueue(store: Store, rubric: Rubric, given: CaseFilter = {}): Promise<ChosenQueue> {
  const comparesLabel = given.disagree?.startsWith('label') ?? false;
  const namesLabels = Boolean(given.label ?? given.standing) || comparesLabel;
  const filter: CaseFilter = { ...given, rubric: rubric.slug, ...(!namesLabels && { label: 'none' }) };
  const matches = filter.q?.trim()
    ? await selectCases(store, rubric.projectId, filter, { limit: LISTED_LIMIT })
    : undefined;
  return {
    name: 'filter',
    pool: () => (matches ? listedPool(matches) : newestPool(store, bucketsOf(store, rubric, filter))),
    revealsVerdict: comparesLabel || [filter.product, filter.regrade].some((each) => each && each !== 'none'),
  };
}

export async function chosenQueue(store: Store, rubric: Rubric, choice: QueueChoice): Promise<ChosenQueue> {
  if (choice.queue === 'filter') return filterQueue(store, rubric, choice.filter);
  if (choice.queue === 'selection') {
    return {
      name: 'selection',
      pool: () => listedPool(casesAt(store, rubric.id, choice.cases ?? []).map(({ id }) => id)),
      // The list that they were picked from shows verdicts.
      revealsVerdict: true,
    };
  }
  return found(
    queuesOf(store, rubric).find(({ name }) => name === choice.queue),
    `queue "${choice.queue}"`,
  );
}
