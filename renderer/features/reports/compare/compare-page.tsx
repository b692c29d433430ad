import type { ReactNode } from 'react';
import { useApi, useParams } from '#renderer/app/index.ts';
import { ErrorNote, formatCount, formatTime, Note, Page, Section } from '#renderer/ui/index.ts';
import { type ComparisonView, getComparison } from '#shared/contracts/reports/comparisons.ts';
import { describeCases } from '#shared/reports/caveats.ts';
import { VersionDiff } from '../../rubrics/version-diff.tsx';
import { Missing, RunningCard } from '../parts/status.tsx';
import { choiceOf, CompareButton } from '../run/buttons.tsx';
import { RetryButton } from '../run/retry-button.tsx';
import { Flips } from './flips.tsx';
import { SideCard } from './side-card.tsx';
import { VerdictCard } from './verdict-card.tsx';

/** Each side is named by what sets it apart. */
function namesOf({ a, b }: ComparisonView): Record<'a' | 'b', string> {
  const nameOf = ({ rubricVersion, model }: ComparisonView['a']): string => {
    if (a.model === b.model || model === null) return `Version ${rubricVersion}`;
    return a.rubricVersion === b.rubricVersion ? model : `Version ${rubricVersion} on ${model}`;
  };
  return { a: nameOf(a), b: nameOf(b) };
}

export function ComparePage(): ReactNode {
  const { a: baselineId, b: candidateId } = useParams<'a' | 'b'>();
  const { data: comparison, error } = useApi(getComparison, { params: { a: baselineId, b: candidateId } });
  if (!comparison) return <Missing error={error} />;
  const { a, b, result, heldOut } = comparison;
  const names = namesOf(comparison);
  const cases = heldOut ? `${formatCount(b.n, 'case')} that the draft was not shown` : describeCases(b);

  return (
    <Page
      parent={{ to: '/reports', title: 'Reports' }}
      title={`${names.b} against ${names.a.replace(/^Version/, 'version')}`}
      description={[b.rubric, formatTime(b.createdAt), cases].join(' · ')}
      actions={
        <>
          <RetryButton reports={[a, b]} />
          <CompareButton {...choiceOf(b)} baseline={choiceOf(a).candidate}>
            Compare again
          </CompareButton>
        </>
      }
    >
      <div className="space-y-3">
        <RunningCard reports={[a, b]} />
        <ErrorNote error={a.error ?? b.error ?? a.noJudge ?? b.noJudge} />
        {[a, b].some(({ status }) => status === 'cancelled') && (
          <Note>It was cancelled, so there is no verdict. Retry goes on from where it stopped.</Note>
        )}
        {result && <VerdictCard comparison={comparison} result={result} />}
        <div className="grid gap-3 md:grid-cols-2">
          <SideCard side="Baseline" name={names.a} report={a} scores={result?.scores.a} />
          <SideCard side="Candidate" name={names.b} report={b} scores={result?.scores.b} />
        </div>
      </div>
      {a.rubricVersion !== b.rubricVersion && (
        <Section title="What changed" description={b.notes}>
          <VersionDiff before={{ ...a, model: a.versionModel }} after={{ ...b, model: b.versionModel }} />
        </Section>
      )}
      {result && <Flips comparison={comparison} names={names} />}
    </Page>
  );
}
