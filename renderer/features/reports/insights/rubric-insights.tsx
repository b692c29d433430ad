import type { ReactNode } from 'react';
import { href, useApi } from '#renderer/app/index.ts';
import { ButtonLink, Section } from '#renderer/ui/index.ts';
import { getTrend } from '#shared/contracts/reports/insights.ts';
import { RuleLedger } from './rule-ledger.tsx';
import { Trend } from './trend.tsx';

export function RubricInsights({ slug, version }: { slug: string; version: number }): ReactNode {
  const reports = useApi(getTrend, { params: { slug } }).data?.reports.filter((report) => report.n > 0) ?? [];
  return (
    <>
      <Section title="Rule ledger">
        <RuleLedger slug={slug} version={version} />
      </Section>
      {reports.length > 0 && (
        <Section
          title="Across versions"
          description="Each version’s latest report, without the cases that its rules came from. Their cases may differ, so use Compare for a verdict."
          actions={
            <ButtonLink size="sm" variant="ghost" to={href('/reports', {}, { rubric: slug })}>
              All its reports
            </ButtonLink>
          }
        >
          <Trend reports={reports} />
        </Section>
      )}
    </>
  );
}
