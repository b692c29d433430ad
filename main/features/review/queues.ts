import { type CaseQuery, REGRADE_ID } from '#features/cases/index.ts';
import type { Rubric } from '#features/rubrics/index.ts';
import type { Reader } from '#platform/store/reader.ts';
import type { CaseFilter } from '#shared/contracts/cases/cases.ts';
import type { QueueChoice } from '#shared/contracts/review/queues.ts';
import { found } from '#shared/errors.ts';
import { rankedQueuesOf } from './ranked.ts';

export interface Queue {
  name: string;
  title: string;
  about: string;
  query: CaseQuery;
  /** By default, that of the query. A balanced draw first picks one of the product's verdicts by lot. */
  order?: 'random' | 'balanced' | 'as given';
  /** Cases that wait for a second reviewer are mixed in, unmarked. */
  takesOverlap?: boolean;
  /** Being in this queue tells the reviewer what the grader said. */
  revealsVerdict?: boolean;
}

/** Reports regrade labelled cases, so these are offered too, until someone labels them afresh. */
const NOT_LABELLED_SINCE_REGRADE = `
  c.label = 'none' OR c.labelled_at < (SELECT created_at FROM judgments WHERE id = ${REGRADE_ID})`;

const NAMES_A_VERDICT = /\b(product|regrade|broke)\b/;
const NAMES_A_LABEL = /\b(label|reviewer|cited)`?\s*(?:[=!<>]|(?:not )?in\b|is\b|contains\b)/i;

export const casesOf = ({ projectId, slug }: Rubric): CaseQuery => ({ projectId, rubric: slug });

/** The cases of a rubric whose current revision is one of these, in the order given. */
export function casesAt(reader: Reader, rubricId: number, revisionIds: readonly number[]): number[] {
  return reader.column(
    `SELECT c.id FROM json_each(?) given
     CROSS JOIN revisions r ON r.id = given.value
     CROSS JOIN cases c ON c.id = r.case_id AND c.revision_id = r.id
     WHERE c.rubric_id = ?`,
    JSON.stringify([...new Set(revisionIds)]),
    rubricId,
  );
}

/** The queues that a reviewer can pick from, the default first. */
export function queuesOf(reader: Reader, rubric: Rubric): Queue[] {
  const all = casesOf(rubric);
  const open: CaseQuery = { ...all, label: 'none' };
  return [
    {
      name: 'random',
      title: 'Random',
      about: 'A fair sample, which estimates for all output rest on.',
      query: open,
      order: 'random',
      takesOverlap: true,
    },
    {
      name: 'balanced',
      title: 'Balanced',
      about: 'As many of the product’s fails as its passes, at random. Finds rare fails sooner.',
      query: open,
      order: 'balanced',
      takesOverlap: true,
    },
    {
      name: 'newest',
      title: 'Newest',
      about: 'What the product logged last.',
      query: open,
      takesOverlap: true,
    },
    {
      name: 'disagree',
      title: 'Graders disagree',
      about: 'The product and the regrade differ, and nobody has labelled the case since.',
      query: { ...all, disagree: 'product-regrade', condition: { sql: NOT_LABELLED_SINCE_REGRADE } },
    },
    {
      name: 'changed',
      title: 'Changed since labelled',
      about: 'Logged again with other content after their label.',
      query: { ...all, standing: 'changed' },
    },
    {
      name: 'adjudication',
      title: 'Adjudication',
      about: 'Reviewers disagree. Your label settles it.',
      query: { ...all, standing: 'disputed' },
    },
    ...rankedQueuesOf(reader, rubric).map(({ revisionIds, ...queue }): Queue => ({
      ...queue,
      query: { ...open, ids: casesAt(reader, rubric.id, revisionIds) },
      order: 'as given',
    })),
  ];
}

export type ChosenQueue = Omit<Queue, 'title' | 'about'>;

/** A filter that says nothing of labels offers only the cases that still need one. */
function filterQueue(rubric: Rubric, filter: CaseFilter = {}): ChosenQueue {
  const typed = [filter.where, filter.q, filter.sort].join(' ');
  const comparesLabel = filter.disagree?.startsWith('label') ?? false;
  const namesLabels = Boolean(filter.label ?? filter.standing) || comparesLabel || NAMES_A_LABEL.test(typed);
  const namesVerdict = [filter.product, filter.regrade].some((each) => each && each !== 'none');
  return {
    name: 'filter',
    query: { ...filter, ...casesOf(rubric), ...(!namesLabels && { label: 'none' }) },
    revealsVerdict: comparesLabel || namesVerdict || NAMES_A_VERDICT.test(typed),
  };
}

export function chosenQueue(reader: Reader, rubric: Rubric, choice: QueueChoice): ChosenQueue {
  if (choice.queue === 'filter') return filterQueue(rubric, choice.filter);
  if (choice.queue === 'selection') {
    return {
      name: 'selection',
      query: { ...casesOf(rubric), ids: casesAt(reader, rubric.id, choice.cases ?? []) },
      order: 'as given',
      // The list that they were picked from shows verdicts.
      revealsVerdict: true,
    };
  }
  return found(
    queuesOf(reader, rubric).find(({ name }) => name === choice.queue),
    `queue "${choice.queue}"`,
  );
}
