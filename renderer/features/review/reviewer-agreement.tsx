import { ChevronLeft, ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { href, Link, useApi } from '#renderer/app/index.ts';
import {
  type Column,
  formatCount,
  formatPercent,
  IconButton,
  IntervalBar,
  Section,
  Table,
} from '#renderer/ui/index.ts';
import {
  getReviewerAgreement,
  type ReviewerAgreement as Agreement,
  type RubricQueues,
} from '#shared/contracts/review/queues.ts';
import { wilson } from '#shared/statistics/index.ts';

const formatKappa = (value: number | null): string => value?.toFixed(2).replace('-0.00', '0.00') ?? '–';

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

/** Draws nothing until two reviewers have labelled the same case. */
export function ReviewerAgreement({ rubric: { slug, queues } }: { rubric: RubricQueues }): ReactNode {
  const [page, setPage] = useState(1);
  const { data } = useApi(
    getReviewerAgreement,
    { params: { slug }, query: { page } },
    { keepPrevious: true },
  );
  if (!data?.cases) return null;
  const toSettle = queues.find(({ name }) => name === 'adjudication')?.left ?? 0;
  return (
    <Section
      title="Agreement between reviewers"
      description={
        <>
          Reviewers agree on {formatPercent(data.agreement)} of the {formatCount(data.cases, 'case')} that two
          or more have labelled, with a Krippendorff’s alpha of {formatKappa(data.alpha)}.{' '}
          {toSettle > 0 && (
            <Link className="link" to={href('/review', {}, { rubric: slug, queue: 'adjudication' })}>
              Settle {formatCount(toSettle, 'disputed case')}
            </Link>
          )}
        </>
      }
    >
      {(data.pages > 1 || page > 1) && (
        <div className="flex items-center justify-end gap-1 text-xs text-muted">
          <span className="pr-1">
            Page {formatCount(page)} of {formatCount(data.pages)}
          </span>
          <IconButton
            data-repeats
            icon={ChevronLeft}
            label="Previous pairs"
            disabled={page === 1}
            onClick={() => setPage(page - 1)}
          />
          <IconButton
            data-repeats
            icon={ChevronRight}
            label="Next pairs"
            disabled={page >= data.pages}
            onClick={() => setPage(page + 1)}
          />
        </div>
      )}
      <Table
        label="Agreement of each pair"
        columns={COLUMNS}
        rows={data.pairs}
        rowKey={(pair) => JSON.stringify(pair.reviewers)}
      />
    </Section>
  );
}
