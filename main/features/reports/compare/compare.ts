import type { Store } from '#platform/store/store.ts';
import type {
  ComparisonResult,
  ComparisonView,
  Flip,
  ReportPair,
} from '#shared/contracts/reports/comparisons.ts';
import type { Verdict } from '#shared/contracts/values.ts';
import { REPORT_PAGE_SIZE } from '#shared/contracts/reports/page.ts';
import { Refusal } from '#shared/errors.ts';
import { explainComparison } from '#shared/reports/comparison.ts';
import { cellOf, compareGraders, emptyConfusion, emptyPaired, scoresOf } from '#shared/statistics/index.ts';
import { requireRubric } from '#features/rubrics/index.ts';
import { type Report, requireReport, versionOf } from '../records.ts';
import { casesOfLabels, IN_SLICE, slicesOf } from '../figures/rows.ts';
import { isVerdict, summaryOf } from '../figures/tallies.ts';

export type Pair = Record<keyof ReportPair, Report>;

const PAIRED_ROWS = `report_rows r CROSS JOIN report_rows a ON a.report_id = :a AND a.label_id = r.label_id WHERE ${IN_SLICE}`;
const SLICE = 1500;

export function requirePair(store: Store, projectId: number, ids: ReportPair): Pair {
  const a = requireReport(store, projectId, { id: ids.a });
  const b = requireReport(store, projectId, { id: ids.b });
  if (a.rubricId !== b.rubricId)
    throw new Refusal(400, 'a and b must be reports of the same rubric', { field: 'b' });
  return { a, b };
}

/** Tests B against A on the cases that both regraded, leaving out any that either's rules came from. */
export async function compareReports(store: Store, pair: Pair): Promise<ComparisonResult> {
  const paired = { fail: emptyPaired(), pass: emptyPaired() };
  const confusion = { a: emptyConfusion(), b: emptyConfusion() };
  const leftOut = { seen: 0, unjudged: 0 };
  for await (const slice of slicesOf(store, pair.b.id, SLICE)) {
    const groups = store.all<{ label: Verdict; a: string; b: string; seen: number; size: number }>(
      `SELECT r.label, a.regrade AS a, r.regrade AS b, r.seen OR a.seen AS seen, count(*) AS size
       FROM ${PAIRED_ROWS} GROUP BY 1, 2, 3, 4`,
      { ...slice, a: pair.a.id },
    );
    for (const { label, a, b, seen, size } of groups) {
      if (!isVerdict(a) || !isVerdict(b)) leftOut.unjudged += size;
      else if (seen) leftOut.seen += size;
      else {
        const whenAIsRight = b === label ? 'both' : 'onlyA';
        const whenAIsWrong = b === label ? 'onlyB' : 'neither';
        paired[label][a === label ? whenAIsRight : whenAIsWrong] += size;
        confusion.a[cellOf(label, a)] += size;
        confusion.b[cellOf(label, b)] += size;
      }
    }
  }
  const scores = { a: scoresOf(confusion.a), b: scoresOf(confusion.b) };
  const result = { ...compareGraders(paired.fail, paired.pass), scores, leftOut };
  return { ...result, sentence: explainComparison(result) };
}

export async function viewOfComparison(store: Store, pair: Pair): Promise<ComparisonView> {
  const { currentVersion } = requireRubric(store, pair.a.projectId, pair.a.slug);
  const contender = (report: Report): ComparisonView['a'] => {
    const { instructions, rules, notes } = versionOf(store, report);
    return {
      ...summaryOf(store, report),
      instructions,
      rules: rules.map((rule) => rule.text),
      notes,
      current: report.version === currentVersion,
      noJudge: report.noJudge,
    };
  };
  // A test that is looked at while it runs, and stopped when it looks good, is wrong too often.
  const isReady = pair.a.status === 'ready' && pair.b.status === 'ready';
  return {
    a: contender(pair.a),
    b: contender(pair.b),
    heldOut: pair.b.heldOut === 1,
    result: isReady ? await compareReports(store, pair) : null,
  };
}

export async function flipsPage(
  store: Store,
  pair: Pair,
  { page = 1, right }: { page?: number; right?: 'a' | 'b' },
): Promise<{ flips: Flip[]; total: number }> {
  const flipped: number[] = [];
  for await (const slice of slicesOf(store, pair.b.id, SLICE)) {
    const labelIds = store.column<number>(
      `SELECT r.label_id FROM ${PAIRED_ROWS}
         AND (a.regrade, r.regrade) IN (VALUES ('pass', 'fail'), ('fail', 'pass'))
         AND (:right IS NULL OR (r.regrade = r.label) = (:right = 'b'))
       ORDER BY r.label_id DESC`,
      { ...slice, a: pair.a.id, right: right ?? null },
    );
    flipped.push(...labelIds);
  }
  const shown = flipped.slice((page - 1) * REPORT_PAGE_SIZE, page * REPORT_PAGE_SIZE);
  const baseline = casesOfLabels(store, pair.a, shown);
  const flips = casesOfLabels(store, pair.b, shown).map((b, index): Flip => {
    const a = baseline[index]!;
    return {
      labelId: b.labelId,
      externalId: b.externalId,
      label: b.label,
      seen: a.seen || b.seen,
      a: { verdict: a.regrade!, reasons: a.reasons },
      b: { verdict: b.regrade!, reasons: b.reasons },
    };
  });
  return { flips, total: flipped.length };
}
