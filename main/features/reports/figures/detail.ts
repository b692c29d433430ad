import type { Store } from '#platform/store/store.ts';
import type { ReportDetail } from '#shared/contracts/reports/page.ts';
import { wilson } from '#shared/statistics/index.ts';
import { agreementAmong } from '#features/review/index.ts';
import { requireRubric } from '#features/rubrics/index.ts';
import { type Report, versionOf } from '../records.ts';
import { headlineOf } from './headline.ts';
import { summarise } from './summary.ts';
import { sharedColumns, talliesOf } from './tallies.ts';

/** The labels `l` that stood on a report's revisions when it began. */
const LABELS_THEN = `
  l.id <= :lastLabelId AND (l.withdrawn_at IS NULL OR l.withdrawn_at >= :createdAt) AND (l.case_id, l.revision_id) IN (
    SELECT case_id, revision_id FROM report_rows CROSS JOIN labels ON labels.id = label_id WHERE report_id = :id)`;

async function reviewersOf(store: Store, report: Report): Promise<ReportDetail['reviewers']> {
  const { cases, disagreements, agreement, alpha } = await agreementAmong(store, {
    sql: LABELS_THEN,
    values: { id: report.id, lastLabelId: report.lastLabelId, createdAt: report.createdAt },
  });
  if (agreement === null) return null;
  return { cases, alpha, agreement: { value: agreement, interval: wilson(cases - disagreements, cases)! } };
}

const OTHER_VERSIONS = `
  SELECT DISTINCT j.rubric_version FROM report_rows r CROSS JOIN labels l ON l.id = r.label_id
  CROSS JOIN judgments j ON j.revision_id = l.revision_id AND j.source = 'product' AND j.rubric_version != ?
  WHERE r.report_id = ? ORDER BY 1`;

export async function detailOf(store: Store, report: Report): Promise<ReportDetail> {
  const [tallies, reviewers] = await Promise.all([talliesOf(store, report.id), reviewersOf(store, report)]);
  const summary = summarise(report, tallies);
  const otherVersions = { sql: OTHER_VERSIONS, values: [report.version, report.id], isColumn: true };
  return {
    ...summary,
    headline: await headlineOf(store, report, tallies),
    shared: sharedColumns(tallies),
    rules: versionOf(store, report).rules.map((rule) => rule.text),
    currentVersion: requireRubric(store, report.projectId, report.slug).currentVersion,
    noJudge: report.noJudge,
    productVersions: summary.product.n === 0 ? await store.read<number>(otherVersions) : [],
    reviewers,
  };
}
