import type { Store } from '#platform/store/store.ts';
import type { Verdict } from '#shared/contracts/values.ts';
import type { Column } from '#shared/contracts/reports/reports.ts';
import { cellOf, emptyConfusion, type Scores, scoresOf } from '#shared/statistics/index.ts';

/** How many of a report's rows are alike in all that its figures depend on. */
export interface Tally {
  label: Verdict;
  product: Verdict | 'none';
  regrade: Verdict | 'error' | 'pending';
  stratum: Verdict | 'none';
  model: string | null;
  seen: number;
  disputed: number;
  size: number;
}

const ALIKE = 'label, product, regrade, stratum, model, seen, disputed';

export function talliesOf(store: Store, reportId: number): Promise<Tally[]> {
  return store.read<Tally>({
    sql: `SELECT ${ALIKE}, count(*) AS size FROM report_rows WHERE report_id = ? GROUP BY ${ALIKE}`,
    values: [reportId],
  });
}

export function isVerdict(state: string): state is Verdict {
  return state === 'pass' || state === 'fail';
}

export function count(tallies: readonly Tally[], counts: (tally: Tally) => unknown = () => true): number {
  return tallies.filter(counts).reduce((sum, tally) => sum + tally.size, 0);
}

export function scoreColumns(tallies: readonly Tally[]): Record<Column, Scores> {
  const score = (column: Column): Scores => {
    const confusion = emptyConfusion();
    for (const { label, size, [column]: verdict } of tallies) {
      if (isVerdict(verdict)) confusion[cellOf(label, verdict)] += size;
    }
    return scoresOf(confusion);
  };
  return { product: score('product'), regrade: score('regrade') };
}

/** Both columns, on the cases that both judged. */
export function sharedColumns(tallies: readonly Tally[]): Record<Column, Scores> {
  return scoreColumns(tallies.filter(({ product, regrade }) => isVerdict(product) && isVerdict(regrade)));
}
