import type { ReportDetail } from '../contracts/reports/page.ts';
import type { ReportSummary } from '../contracts/reports/reports.ts';
import { counted, percent } from '../statistics/index.ts';

function coverageNote({ product, regrade, shared, status }: ReportDetail): string | false {
  const differ = shared.product.n > 0 && (shared.product.n < product.n || shared.regrade.n < regrade.n);
  return (
    differ &&
    status !== 'running' &&
    `The columns cover different cases. On the ${counted(shared.product.n, 'case')} that both judged, fail recall is ${percent(shared.product.failRecall)} for the product and ${percent(shared.regrade.failRecall)} for the regrade.`
  );
}

/** Such as "the latest 200 of 288 labelled cases". */
export function describeCases({
  n,
  labelled,
  where,
}: Pick<ReportSummary, 'n' | 'labelled' | 'where'>): string {
  const all = counted(labelled, 'labelled case') + (where ? ` where ${where}` : '');
  return n < labelled ? `the latest ${n.toLocaleString('en')} of ${all}` : all;
}

export function judgesNote({ judges }: Pick<ReportSummary, 'judges'>): string | false {
  const shares = judges.map(({ model, cases }) => `${counted(cases, 'case')} by ${model}`);
  return (
    judges.length > 1 &&
    `Retry changed the judge, so the regrade's figures describe no one model: ${shares.join(', ')}.`
  );
}

export function missingProductNote({ rubricVersion, productVersions }: ReportDetail): string {
  if (productVersions.length === 0) return 'The product has logged no verdicts on these cases.';
  const versions = new Intl.ListFormat('en').format(productVersions.map(String));
  return `The product has logged no verdicts for version ${rubricVersion}. It judged these cases with ${productVersions.length > 1 ? 'versions' : 'version'} ${versions}.`;
}

/** What a reader must know before trusting the figures of columns that have any. */
export function caveatsOf(report: ReportDetail): string[] {
  const { headline, errors, disputed, noJudge } = report;
  return [
    ...headline.notes,
    errors > 0 &&
      !noJudge &&
      `The regrade's figures leave out ${counted(errors, 'case')} that the judge gave no verdict on.`,
    judgesNote(report),
    coverageNote(report),
    disputed > 0 &&
      `Reviewers still disputed ${counted(disputed, 'case')} when the report began. There the latest label counts.`,
  ].filter((note) => typeof note === 'string');
}
