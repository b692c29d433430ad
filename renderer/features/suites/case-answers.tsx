import type { ReactNode } from 'react';
import { useApi } from '#renderer/app/index.ts';
import { CodeBlock, ErrorNote, formatCost, formatCount } from '#renderer/ui/index.ts';
import { describeCheck } from '#shared/checks/describe.ts';
import { getCaseAnswers } from '#shared/contracts/suites/answers.ts';
import { transcriptOf } from '#shared/suites/cases.ts';
import { OutcomeBadge } from '../checks/index.ts';

export function CaseAnswers({ params }: { params: { id: string; run: string; index: number } }): ReactNode {
  const { data, error } = useApi(getCaseAnswers, { params });
  if (!data) return <ErrorNote error={error} />;
  return (
    <>
      <p dir="auto" className="text-base whitespace-pre-wrap wrap-anywhere">
        {transcriptOf(data.case)}
      </p>
      <p className="text-muted wrap-anywhere">It passes if the answer {describeCheck(data.case.check)}.</p>
      {data.answers.map((each) => (
        <div key={each.model} className="space-y-2 border-t pt-3">
          <div className="flex items-center gap-2">
            <h3 className="font-medium">{each.model}</h3>
            <OutcomeBadge outcome={each.outcome} />
            <span className="ml-auto text-xs text-muted">
              {formatCount(each.input_tokens)} in · {formatCount(each.output_tokens)} out ·{' '}
              {formatCost(each.cost_micros)} · {formatCount(each.latency_ms)} ms
            </span>
          </div>
          {each.answer && <CodeBlock wrap code={each.answer} className="max-h-64" />}
          {each.outcome !== 'pass' && <p className="text-muted wrap-anywhere">{each.reason}</p>}
        </div>
      ))}
    </>
  );
}
