import type { ReactNode } from 'react';
import { Link } from '#renderer/app/index.ts';
import { Card, formatCount } from '#renderer/ui/index.ts';
import type { ReportDetail } from '#shared/contracts/reports/page.ts';
import type { Column } from '#shared/contracts/reports/reports.ts';
import { missingProductNote } from '#shared/reports/caveats.ts';
import { estimateOf, percent } from '#shared/statistics/index.ts';
import { Figure, LeadFigure } from '../parts/figures.tsx';
import { MODELS_PATH } from '../parts/paths.ts';
import { judgeOf } from '../parts/status.tsx';
import { RunReportButton } from '../run/buttons.tsx';
import { COLUMN_NAMES } from './filters.ts';
import { Matrix } from './matrix.tsx';

const LEAD_NAMES = {
  all: 'Fail recall',
  unseen: 'Fail recall, on cases that no rule came from',
  weighted: 'Fail recall, weighted to all cases',
};

interface Props {
  report: ReportDetail;
  column: Column;
  /** Shows the figures as counted, however biased. */
  isPlain: boolean;
}

function NoProduct({ report }: Pick<Props, 'report'>): ReactNode {
  const version = report.productVersions.at(-1);
  return (
    <>
      <p>{missingProductNote(report)}</p>
      {version && (
        <RunReportButton
          slug={report.rubric}
          version={version}
          limit={report.limit}
          where={report.where}
          quiet
        >
          Report on version {version}
        </RunReportButton>
      )}
    </>
  );
}

function NoRegrade({ report: { noJudge, status } }: Pick<Props, 'report'>): ReactNode {
  if (!noJudge)
    return (
      <p>
        {status === 'running'
          ? 'Waiting for the first verdict.'
          : 'No case got a verdict. The table below says why.'}
      </p>
    );
  return (
    <p>
      No judge regraded these cases. Add one under{' '}
      <Link to={MODELS_PATH} className="link">
        Settings → Models
      </Link>
      , then choose Regrade. Rules that are bound to checks need none.
    </p>
  );
}

function Figures({ report, column, isPlain }: Props): ReactNode {
  const plain = report[column];
  const scores = isPlain ? plain : report.unseen[column];
  const basis = isPlain ? 'all' : report.headline.basis;
  const alpha = report.reviewers?.alpha;
  const { tp, fn } = plain.confusion;
  const counts = `${formatCount(tp)} of ${formatCount(tp + fn, 'labelled fail')}`;
  return (
    <>
      <LeadFigure
        label={LEAD_NAMES[basis]}
        estimate={isPlain ? estimateOf(plain, 'failRecall') : report.headline[column]}
      >
        {basis === 'all'
          ? `It caught ${counts}.`
          : `As counted it is ${percent(plain.failRecall)}: ${counts}.`}
      </LeadFigure>
      <div className="flex flex-wrap justify-end gap-x-4 gap-y-3 border-t pt-3">
        <div className="min-w-44 flex-1 space-y-2.5 self-end">
          <Figure label="Fail precision" estimate={estimateOf(scores, 'failPrecision')} />
          <Figure label="Agreement" estimate={estimateOf(scores, 'agreement')} />
          <p className="flex items-baseline justify-between">
            <span className="text-muted">Kappa</span>
            {alpha != null && (
              <span className="mr-1.5 ml-auto text-2xs text-faint">reviewers {alpha.toFixed(2)}</span>
            )}
            <span className="font-medium">{scores.kappa?.toFixed(2) ?? '–'}</span>
          </p>
        </div>
        <Matrix
          column={column}
          confusion={scores.confusion}
          scope={scores.n < plain.n ? 'unseen' : undefined}
        />
      </div>
    </>
  );
}

export function ColumnCard(props: Props): ReactNode {
  const { report, column } = props;
  const { n } = report[column];
  const source = column === 'product' ? 'Its own verdicts' : judgeOf(report);
  return (
    <Card role="group" aria-label={COLUMN_NAMES[column]} className="flex min-w-0 flex-col gap-3 p-4">
      <div className="flex items-baseline justify-between gap-4">
        <h2 className="text-base font-semibold">{COLUMN_NAMES[column]}</h2>
        {n > 0 && (
          <span className="truncate text-xs text-muted">
            {source} · {formatCount(n, 'case')}
          </span>
        )}
      </div>
      {n > 0 ? (
        <Figures {...props} />
      ) : (
        <div className="m-auto flex max-w-xs flex-col items-center gap-3 py-8 text-center text-balance text-muted">
          {column === 'product' ? <NoProduct report={report} /> : <NoRegrade report={report} />}
        </div>
      )}
    </Card>
  );
}
