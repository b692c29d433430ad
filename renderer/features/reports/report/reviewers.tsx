import type { ReactNode } from 'react';
import { Card } from '#renderer/ui/index.ts';
import type { ReportDetail } from '#shared/contracts/reports/page.ts';
import { COLUMNS } from '#shared/contracts/reports/reports.ts';
import { estimateOf } from '#shared/statistics/index.ts';
import { ReviewerAgreement } from '../../review/index.ts';
import { Figure } from '../parts/figures.tsx';
import { COLUMN_NAMES } from './filters.ts';

/** Reviewers' agreement with each other is about as high as a grader's agreement with them can go. */
export function Reviewers({ report: { rubric, reviewers, unseen } }: { report: ReportDetail }): ReactNode {
  return (
    <>
      <Card className="space-y-3 p-4">
        <Figure
          label="Reviewers agree with each other"
          estimate={reviewers?.agreement ?? null}
          colour="text-accent"
        />
        {COLUMNS.filter((column) => unseen[column].n > 0).map((column) => (
          <Figure
            key={column}
            label={`${COLUMN_NAMES[column]} agrees with the labels`}
            estimate={estimateOf(unseen[column], 'agreement')}
          />
        ))}
      </Card>
      <ReviewerAgreement rubric={rubric} graderKappa={unseen.regrade.kappa ?? unseen.product.kappa} />
    </>
  );
}
