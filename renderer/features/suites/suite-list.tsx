import { Plus, Route } from 'lucide-react';
import type { ReactNode } from 'react';
import { href, Link, navigate, useApi, useCan, useKeys } from '#renderer/app/index.ts';
import {
  Badge,
  ButtonLink,
  type Column,
  EmptyState,
  ErrorNote,
  formatCount,
  formatPercent,
  Page,
  Table,
} from '#renderer/ui/index.ts';
import { listSuites, type SuiteSummary } from '#shared/contracts/suites/suites.ts';
import { formatCostPerThousand, RunTime } from './figures.tsx';
import { SUITE_KEYS } from './keys.ts';

const pageOf = ({ id }: SuiteSummary): string => href('/suites/:id', { id });

function Pick({ suite: { route, evidence, suggestions } }: { suite: SuiteSummary }): ReactNode {
  if (route.pick) return route.pick;
  if (evidence.length > 0) return <Badge tone="warn">Nothing: no model passes</Badge>;
  return suggestions[0]?.reason === 'never_run' ? (
    <Badge>Nothing: not run yet</Badge>
  ) : (
    <Badge tone="warn">Nothing: needs a new run</Badge>
  );
}

const COLUMNS: Column<SuiteSummary>[] = [
  {
    header: 'Suite',
    cell: (suite) => (
      <Link to={pageOf(suite)} className="font-medium wrap-anywhere">
        {suite.name}
      </Link>
    ),
  },
  { header: 'Routes to', cell: (suite) => <Pick suite={suite} /> },
  { header: 'Score', align: 'right', cell: ({ route }) => formatPercent(route.passing[0]?.score) },
  { header: 'Per 1,000 calls', align: 'right', cell: ({ route }) => formatCostPerThousand(route.passing[0]) },
  { header: 'Cases', align: 'right', cell: (suite) => formatCount(suite.case_count) },
  {
    header: 'Last run',
    align: 'right',
    cell: ({ active_run, last_run }) =>
      active_run ? <Badge tone="accent">Running</Badge> : last_run ? <RunTime run={last_run} /> : '–',
  },
];

export function SuiteList(): ReactNode {
  const { data, error } = useApi(listSuites);
  const canEdit = useCan('admin');
  useKeys([{ ...SUITE_KEYS.create, enabled: canEdit, run: () => navigate('/suites/new') }]);
  const suites = data?.data ?? [];
  const create = canEdit && (
    <ButtonLink to="/suites/new" variant="primary" icon={Plus} action={SUITE_KEYS.create.id}>
      New suite
    </ButtonLink>
  );
  return (
    <Page
      title="Suites"
      description="Prompts with checks, which route your calls to the cheapest model that passes."
      actions={suites.length > 0 && create}
    >
      <ErrorNote error={error} />
      {suites.length > 0 && (
        <Table
          hasKeys
          label="Suites"
          columns={COLUMNS}
          rows={suites}
          rowKey={(suite) => suite.id}
          onRowClick={(suite) => navigate(pageOf(suite))}
        />
      )}
      {data && suites.length === 0 && (
        <EmptyState icon={Route} title="No suites yet" action={create}>
          Write or import prompts with checks, run them on your models, and send your product’s calls to the
          cheapest one that passes.
        </EmptyState>
      )}
    </Page>
  );
}
