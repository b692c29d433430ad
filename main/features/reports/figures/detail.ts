import type { Store } from '#platform/store/store.ts';
import type { PartOf } from '#shared/domain/parts.ts';
import type { ReportCaseDetail, ReportDetail } from '#shared/contracts/reports/page.ts';
import { found } from '#shared/errors.ts';
import { type JsonText, objectText } from '#shared/json/text.ts';
import { wilson } from '#shared/statistics/index.ts';
import { contentText, readRevision } from '#features/cases/index.ts';
import { agreementOfReviewers } from '#features/review/index.ts';
import { requireRubric, type Rubric } from '#features/rubrics/index.ts';
import { headlineOf, type Population, sharedColumns } from './headline.ts';
import { caseBlocks, systemPrompt, unboundRules } from '#features/judge/index.ts';
import { type Report, versionOf } from '../records.ts';
import { casesOfLabels } from './rows.ts';
import { summaryOf, talliesOf } from './tallies.ts';

function reviewersOf(store: Store, rubric: Rubric): ReportDetail['reviewers'] {
  const { cases, disagreements, agreement, alpha } = agreementOfReviewers(store, rubric);
  if (agreement === null) return null;
  return { cases, alpha, agreement: { value: agreement, interval: wilson(cases - disagreements, cases)! } };
}

export function detailOf(store: Store, report: Report): ReportDetail {
  const rubric = requireRubric(store, report.projectId, report.slug);
  const tallies = talliesOf(store, report.id);
  return {
    ...summaryOf(store, report),
    headline: headlineOf(tallies, JSON.parse(report.population) as Population),
    shared: sharedColumns(tallies),
    rules: versionOf(store, report).rules.map((rule) => rule.text),
    currentVersion: rubric.currentVersion,
    noJudge: report.noJudge,
    productVersions: JSON.parse(report.productVersions) as number[],
    reviewers: reviewersOf(store, rubric),
  };
}

interface Background {
  revisionId: number;
  reviewer: string;
  reason: string | null;
  cited: string;
  productReasons: string | null;
  renders: string | null;
}

/** What stands behind a row: the reviewer's reason, the product's, and the renders that the judge had. */
export function backgroundOf(
  store: Store,
  report: Report,
  labelId: number,
): Pick<ReportCaseDetail, 'reviewer' | 'labelReason' | 'productReasons'> &
  Pick<Background, 'revisionId' | 'renders'> {
  const { reason, cited, productReasons, ...rest } = store.get<Background>(
    `SELECT l.revision_id AS revisionId, l.reviewer, l.reason, l.rules AS cited,
       (SELECT renders FROM regrades WHERE id = r.regrade_id) AS renders,
       (SELECT reasons FROM judgments WHERE revision_id = l.revision_id AND source = 'product'
          AND rubric_version = ? AND id <= ? ORDER BY id DESC) AS productReasons
     FROM report_rows r JOIN labels l ON l.id = r.label_id WHERE r.report_id = ? AND r.label_id = ?`,
    report.version,
    report.lastJudgmentId,
    report.id,
    labelId,
  )!;
  return {
    ...rest,
    labelReason: reason || (JSON.parse(cited) as string[]).join('\n') || null,
    productReasons: JSON.parse(productReasons ?? '[]') as string[],
  };
}

/** A ReportCaseDetail. What was sent is built again, by the same code from the same unchanging inputs. */
export function caseDetailText(store: Store, report: Report, labelId: number): JsonText {
  const row = found(casesOfLabels(store, report, [labelId])[0], 'The case');
  const { revisionId, renders, ...background } = backgroundOf(store, report, labelId);
  const { parts } = readRevision(store, report.projectId, revisionId)!;
  const version = versionOf(store, report);
  const blocks = renders ? caseBlocks([...parts, ...(JSON.parse(renders) as PartOf<'image'>[])]) : [];
  const sent =
    blocks.length > 0 ? { system: systemPrompt(version.instructions, unboundRules(version)), blocks } : null;
  return objectText({ ...row, ...background, sent }, { content: contentText(store, revisionId)! });
}
