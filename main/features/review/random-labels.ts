import type { Reader } from '#platform/store/reader.ts';
import type { Verdict } from '#shared/contracts/values.ts';

export type RandomLabelCounts = Record<Verdict | 'none', { labels: number; fails: number }>;

/** The counting labels of the cases that were drawn at random, by the product's verdict. */
export function randomLabelCounts(reader: Reader, rubricId: number): RandomLabelCounts {
  const countsOf = (product: string): { labels: number; fails: number } =>
    reader.get(
      `SELECT count(*) AS labels, total(label = 'fail') AS fails FROM cases c
       WHERE rubric_id = ? AND label IN ('pass', 'fail') AND product = ? AND EXISTS (
         SELECT 1 FROM labels WHERE case_id = c.id AND revision = c.revision AND withdrawn_at IS NULL
           AND queue IN ('random', 'balanced'))`,
      rubricId,
      product,
    )!;
  return { pass: countsOf('pass'), fail: countsOf('fail'), none: countsOf('none') };
}
