import { countCases, REVIEWER } from '#features/cases/index.ts';
import type { Rubric } from '#features/rubrics/index.ts';
import type { Store } from '#platform/store/store.ts';
import type { ReviewerAgreement } from '#shared/contracts/review/queues.ts';
import {
  cohenKappa,
  type Confusion,
  krippendorffAlpha,
  ratio,
  type Split,
} from '#shared/statistics/index.ts';
import { casesOf } from './queues.ts';

/** A page holds the pairs of as many reviewers as fit in about this many. */
const PAIRS_ON_A_PAGE = 2000;

/** A condition on `labels l`, with named values. */
export interface LabelCondition {
  sql: string;
  values: Record<string, unknown>;
}

type Overall = Pick<ReviewerAgreement, 'cases' | 'disagreements' | 'agreement' | 'alpha'>;

/**
 * Each reviewer's latest verdict on each revision that others have labelled too. Rulings are left
 * out, since they are given with the other labels in view.
 */
const votesAmong = (labels: LabelCondition): string => `
  WITH given AS (SELECT l.id, l.revision_id, l.verdict, l.created_at, l.person_id, l.reviewer FROM labels l WHERE (${labels.sql}) AND NOT l.adjudicates),
  ranked AS (
    SELECT revision_id, ${REVIEWER} AS reviewer, verdict = 'fail' AS fails, row_number() OVER (
      PARTITION BY revision_id, ${REVIEWER} COLLATE NOCASE ORDER BY created_at DESC, id DESC) AS recency
    FROM given l WHERE revision_id IN (SELECT revision_id FROM given GROUP BY 1 HAVING count(*) > 1)),
  votes AS MATERIALIZED (SELECT revision_id, reviewer COLLATE NOCASE AS reviewer, fails FROM ranked WHERE recency = 1),
  panels AS (SELECT revision_id, count(*) AS size, sum(fails) AS fails FROM votes GROUP BY 1 HAVING size > 1)`;

function figures(cases: number, disagreements: number): Omit<Overall, 'alpha'> {
  return { cases, disagreements, agreement: ratio(cases - disagreements, cases) };
}

/** Agreement over the revisions that two or more reviewers have labelled. */
export async function agreementAmong(store: Store, labels: LabelCondition): Promise<Overall> {
  const splits = await store.read<Required<Split>>({
    sql: `${votesAmong(labels)} SELECT fails, size - fails AS passes, count(*) AS cases FROM panels GROUP BY 1, 2`,
    values: [labels.values],
  });
  const countOf = (some: typeof splits): number => some.reduce((sum, { cases }) => sum + cases, 0);
  const divided = splits.filter(({ fails, passes }) => fails > 0 && passes > 0);
  return { ...figures(countOf(splits), countOf(divided)), alpha: krippendorffAlpha(splits) };
}

/** The reviewers in the order of their names, cut into pages by how many pairs each could be in. */
async function pagesOfReviewers(store: Store, labels: LabelCondition): Promise<string[][]> {
  const reviewers = await store.read<{ reviewer: string; meetings: number }>({
    sql: `${votesAmong(labels)} SELECT reviewer, sum(size - 1) AS meetings
      FROM votes JOIN panels USING (revision_id) GROUP BY 1 ORDER BY 1`,
    values: [labels.values],
  });
  let pairsBefore = 0;
  const pages = Map.groupBy(reviewers.slice(0, -1), ({ meetings }, index) => {
    const page = Math.floor(pairsBefore / PAIRS_ON_A_PAGE);
    pairsBefore += Math.min(meetings, reviewers.length - 1 - index);
    return page;
  });
  return Array.from(pages.values(), (page) => page.map(({ reviewer }) => reviewer));
}

async function pairsLedBy(
  store: Store,
  labels: LabelCondition,
  firsts: string[],
): Promise<ReviewerAgreement['pairs']> {
  const rows = await store.read<Confusion & { first: string; second: string }>({
    sql: `${votesAmong(labels)} SELECT a.reviewer AS first, b.reviewer AS second,
        sum(a.fails AND b.fails) AS tp, sum(a.fails < b.fails) AS fp, sum(a.fails > b.fails) AS fn,
        sum(NOT a.fails AND NOT b.fails) AS tn
      FROM votes a CROSS JOIN votes b ON b.revision_id = a.revision_id AND b.reviewer > a.reviewer
      WHERE a.reviewer IN (SELECT value FROM json_each(?)) GROUP BY 1, 2 ORDER BY count(*) DESC, 1, 2`,
    values: [JSON.stringify(firsts), labels.values],
  });
  return rows.map((row) => ({
    reviewers: [row.first, row.second],
    ...figures(row.tp + row.fp + row.fn + row.tn, row.fp + row.fn),
    kappa: cohenKappa(row),
  }));
}

export async function agreementOfReviewers(
  store: Store,
  rubric: Rubric,
  page = 1,
): Promise<ReviewerAgreement> {
  const labels = { sql: 'l.rubric_id = :rubric AND l.withdrawn_at IS NULL', values: { rubric: rubric.id } };
  const [overall, pages, disputed] = await Promise.all([
    agreementAmong(store, labels),
    pagesOfReviewers(store, labels),
    countCases(store, { ...casesOf(rubric), standing: 'disputed' }),
  ]);
  const firsts = pages[page - 1];
  return {
    ...overall,
    disputed,
    pairs: firsts ? await pairsLedBy(store, labels, firsts) : [],
    pages: pages.length,
  };
}
