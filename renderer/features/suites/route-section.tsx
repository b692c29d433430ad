import type { ReactNode } from 'react';
import {
  Badge,
  Card,
  CodeBlock,
  type Column,
  formatCount,
  formatPercent,
  Section,
  Table,
  VerdictBadge,
} from '#renderer/ui/index.ts';
import { ROUTE_CHAIN_LENGTH, type Evidence, type SuiteView } from '#shared/contracts/suites/suites.ts';
import { formatCostPerThousand } from './figures.tsx';
import { ScorePlot } from './score-plot.tsx';

export function RouteSection({ suite }: { suite: SuiteView }): ReactNode {
  const { route, evidence } = suite;

  function standing(row: Evidence): ReactNode {
    const place = route.passing.findIndex(({ model }) => model === row.model);
    if (place === 0) return <Badge tone="accent">Pick</Badge>;
    if (place > 0 && place < ROUTE_CHAIN_LENGTH) return <Badge>Fallback {place}</Badge>;
    return <VerdictBadge verdict={row.passed ? 'pass' : 'fail'} />;
  }
  const columns: Column<Evidence>[] = [
    { header: 'Model', cell: ({ model }) => <span className="font-medium wrap-anywhere">{model}</span> },
    { header: 'Standing', hideHeader: true, cell: standing },
    { header: 'Score', align: 'right', cell: ({ score }) => formatPercent(score, 1) },
    { header: 'Per 1,000', align: 'right', cell: formatCostPerThousand },
    { header: 'Latency', align: 'right', cell: (row) => `${formatCount(row.mean_latency_ms ?? 0)}\u00a0ms` },
  ];
  const leftOut = route.excluded.filter(({ reason }) => reason !== 'below_threshold');

  return (
    <Section title={route.pick ? `Routes to ${route.pick}` : 'No model passes'}>
      <div className="grid grid-cols-2 items-start gap-4">
        <Card>
          <ScorePlot suite={suite} />
        </Card>
        <div className="space-y-3">
          <Table label="Evidence" columns={columns} rows={evidence} rowKey={({ model }) => model} />
          {leftOut.map(({ model, message }) => (
            <p key={model} className="text-xs text-muted">
              {model} is left out. {message}.
            </p>
          ))}
          <p className="text-muted">
            Give an OpenAI client the base URL <code className="font-mono text-xs">{location.origin}/v1</code>
            , a key with the chat scope, and this model:
          </p>
          <CodeBlock code={suite.route_model} />
        </div>
      </div>
    </Section>
  );
}
