import type { ReactNode } from 'react';
import { href, Link, useApi } from '#renderer/app/index.ts';
import { type Column, formatCount, formatPercent, IntervalBar, Section, Table } from '#renderer/ui/index.ts';
import {
  getReviewerAgreement,
  type ReviewerAgreement as Agreement,
} from '#shared/contracts/review/queues.ts';
import { wilson } from '#shared/statistics/index.ts';

/** With fewer shared cases than this, kappa is too loose to compare. */
const ENOUGH_CASES = 30;

const formatKappa = (value: number | null): string => value?.toFixed(2) ?? '–';

const COLUMNS: Column<Agreement['pairs'][number]>[] = [
  { header: 'Reviewers', cell: (pair) => pair.reviewers.join(' and ') },
  { header: 'Cases', align: 'right', cell: (pair) => formatCount(pair.cases) },
  {
    header: 'Agreement',
    width: '40%',
    cell: ({ agreement, cases, disagreements }) => (
      <div className="flex items-center gap-3">
        <span className="w-9 text-right">{formatPercent(agreement)}</span>
        <IntervalBar
          value={agreement}
          interval={wilson(cases - disagreements, cases)}
          className="flex-1 text-accent"
        />
      </div>
    ),
  },
  { header: 'Kappa', align: 'right', cell: (pair) => formatKappa(pair.kappa) },
];

function reading({ alpha, cases }: Agreement, graderKappa: number | null | undefined): string {
  if (alpha === null || graderKappa == null) return '';
  const grader = `The grader’s kappa is ${formatKappa(graderKappa)}`;
  if (cases < ENOUGH_CASES) return `${grader}, but these are too few cases to compare.`;
  return graderKappa >= alpha
    ? `${grader}: it agrees with the labels about as well as reviewers agree with each other.`
    : `${grader}: reviewers agree with each other more than it agrees with them.`;
}

/** Draws nothing until two reviewers have labelled the same case. */
export function ReviewerAgreement({
  rubric,
  graderKappa,
}: {
  rubric: string;
  graderKappa?: number | null;
}): ReactNode {
  const { data } = useApi(getReviewerAgreement, { params: { slug: rubric } });
  if (!data?.cases) return null;
  return (
    <Section
      title="Agreement between reviewers"
      description={
        <>
          Reviewers agree on {formatPercent(data.agreement)} of the {formatCount(data.cases, 'case')} that two
          or more have labelled, with a Krippendorff’s alpha of {formatKappa(data.alpha)}.{' '}
          {reading(data, graderKappa)}{' '}
          {data.disputed > 0 && (
            <Link className="link" to={href('/review', {}, { rubric, queue: 'adjudication' })}>
              Settle {formatCount(data.disputed, 'disputed case')}
            </Link>
          )}
        </>
      }
    >
      <Table
        label="Agreement of each pair"
        columns={COLUMNS}
        rows={data.pairs}
        rowKey={(pair) => JSON.stringify(pair.reviewers)}
      />
    </Section>
  );
}
