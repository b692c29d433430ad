import type { Store } from '#platform/store/store.ts';
import type {
  ComparisonResult,
  ComparisonView,
  Flip,
  ReportPair,
} from '#shared/contracts/reports/comparisons.ts';
import type { Verdict } from '#shared/contracts/values.ts';
import { Refusal } from '#shared/errors.ts';
import { explainComparison } from '#shared/reports/comparison.ts';
import {
  cellOf,
  compareGraders,
  emptyConfusion,
  emptyPaired,
  type Paired,
  scoresOf,
} from '#shared/statistics/index.ts';
import { requireRubric, viewOfVersion } from '#features/rubrics/index.ts';
import { type Pair, type Report, requireReport, versionOf } from '../records.ts';
import { caseOfLabel, pageOfCases } from '../figures/rows.ts';
import { summaryOf } from '../figures/summary.ts';
import { isVerdict } from '../figures/tallies.ts';

/** The candidate's rows `r`, each beside the baseline's row `a` for the same label. */
const PAIRED = 'JOIN report_rows a ON a.report_id = ? AND a.label_id = r.label_id WHERE r.report_id = ?';

export function requirePair(store: Store, projectId: number, ids: ReportPair): Pair {
  const a = requireReport(store, projectId, { id: ids.a });
  const b = requireReport(store, projectId, { id: ids.b });
  if (a.rubricId !== b.rubricId)
    throw new Refusal(400, 'a and b must be reports of the same rubric', { field: 'b' });
  return { a, b };
}

function whoIsRight(a: boolean, b: boolean): keyof Paired {
  if (a) return b ? 'both' : 'onlyA';
  return b ? 'onlyB' : 'neither';
}

/** Tests B against A on the cases that both regraded, leaving out any that either's rules came from. */
export async function compareReports(store: Store, pair: Pair): Promise<ComparisonResult> {
  const paired = { fail: emptyPaired(), pass: emptyPaired() };
  const confusion = { a: emptyConfusion(), b: emptyConfusion() };
  const leftOut = { seen: 0, unjudged: 0 };
  const groups = await store.read<{ label: Verdict; a: string; b: string; seen: number; size: number }>({
    sql: `SELECT r.label, a.regrade AS a, r.regrade AS b, r.seen OR a.seen AS seen, count(*) AS size
          FROM report_rows r ${PAIRED} GROUP BY 1, 2, 3, 4`,
    values: [pair.a.id, pair.b.id],
  });
  for (const { label, a, b, seen, size } of groups) {
    if (!isVerdict(a) || !isVerdict(b)) leftOut.unjudged += size;
    else if (seen) leftOut.seen += size;
    else {
      paired[label][whoIsRight(a === label, b === label)] += size;
      confusion.a[cellOf(label, a)] += size;
      confusion.b[cellOf(label, b)] += size;
    }
  }
  const scores = { a: scoresOf(confusion.a), b: scoresOf(confusion.b) };
  const result = { ...compareGraders(paired.fail, paired.pass), scores, leftOut };
  return { ...result, sentence: explainComparison(result) };
}

export async function viewOfComparison(store: Store, pair: Pair): Promise<ComparisonView> {
  const rubric = requireRubric(store, pair.a.projectId, pair.a.slug);
  const contender = async (report: Report): Promise<ComparisonView['a']> => {
    const { instructions, rules, checks, model, notes, current } = viewOfVersion(
      rubric,
      versionOf(store, report),
    );
    return {
      ...(await summaryOf(store, report)),
      instructions,
      rules,
      checks,
      versionModel: model,
      notes,
      current,
      noJudge: report.noJudge,
    };
  };
  // A test that is looked at while it runs, and stopped when it looks good, is wrong too often.
  const isReady = pair.a.status === 'ready' && pair.b.status === 'ready';
  return {
    a: await contender(pair.a),
    b: await contender(pair.b),
    heldOut: pair.b.heldOut === 1,
    result: isReady ? await compareReports(store, pair) : null,
  };
}

export async function flipsPage(
  store: Store,
  pair: Pair,
  { page, right }: { page?: number; right?: 'a' | 'b' },
): Promise<{ flips: Flip[]; total: number }> {
  const rightOnes = right ? `AND ${{ a: 'a', b: 'r' }[right]}.regrade = r.label` : '';
  const flipped = {
    sql: `${PAIRED} AND (a.regrade, r.regrade) IN (VALUES ('pass', 'fail'), ('fail', 'pass')) ${rightOnes}`,
    values: [pair.a.id, pair.b.id],
  };
  const { cases, total } = await pageOfCases(store, pair.b, flipped, page);
  const flips = cases.map((b): Flip => {
    const a = caseOfLabel(store, pair.a, b.labelId);
    return {
      labelId: b.labelId,
      externalId: b.externalId,
      label: b.label,
      seen: a.seen || b.seen,
      a: { verdict: a.regrade!, reasons: a.reasons },
      b: { verdict: b.regrade!, reasons: b.reasons },
    };
  });
  return { flips, total };
}
