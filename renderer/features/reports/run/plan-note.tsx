import type { ReactNode } from 'react';
import { Link } from '#renderer/app/index.ts';
import { formatCost, formatCount, Note } from '#renderer/ui/index.ts';
import type { ReportPlan } from '#shared/contracts/reports/page.ts';
import { LIMITS } from '#shared/limits.ts';
import { MODELS_PATH, queuePath } from '../parts/paths.ts';

function describeCost(plans: readonly ReportPlan[]): string {
  const priced = plans.filter((plan) => plan.model !== null);
  if (priced.length === 0) return 'Every rule is bound to a check, so it needs no model and costs nothing.';
  const tokens = priced.reduce((sum, plan) => sum + plan.inputTokens + plan.outputTokens, 0);
  const cost = priced.some((plan) => plan.costMicros === null)
    ? 'at no known price'
    : `for about ${formatCost(priced.reduce((sum, plan) => sum + plan.costMicros!, 0))}`;
  const models = [...new Set(priced.map((plan) => plan.model))].join(' and ');
  return `About ${formatCount(Number(tokens.toPrecision(2)), 'token')} on ${models}, ${cost}.`;
}

interface Props {
  slug: string;
  plans: readonly ReportPlan[];
  where: string | undefined;
  reuse: boolean;
  onLimit: (limit: number) => void;
}

function Cases({
  plan: { cases, labelled },
  onLimit,
}: { plan: ReportPlan } & Pick<Props, 'onLimit'>): ReactNode {
  if (cases === labelled) return `${formatCount(cases, 'case')}.`;
  return (
    <>
      The latest {formatCount(cases)} of {formatCount(labelled, 'labelled case')}
      {labelled <= LIMITS.reportCases && (
        <>
          {' ('}
          <button type="button" className="underline" onClick={() => onLimit(labelled)}>
            take all
          </button>
          )
        </>
      )}
      .
    </>
  );
}

/** What the reports would take, or what they lack. */
export function PlanNote({ slug, plans, where, reuse, onLimit }: Props): ReactNode {
  const [plan] = plans;
  if (!plan) return <Note>Counting the cases.</Note>;
  if (plan.cases === 0 && where) return <Note tone="warn">No labelled case matches.</Note>;
  if (plan.cases === 0) {
    return (
      <Note tone="warn">
        This rubric has no labelled cases.{' '}
        <Link to={queuePath(slug)} className="underline">
          Label some
        </Link>{' '}
        first.
      </Note>
    );
  }
  const cases = <Cases plan={plan} onLimit={onLimit} />;
  if (plans.some((each) => each.noJudge)) {
    return (
      <Note tone={plans.length > 1 ? 'warn' : 'neutral'}>
        {cases} There is no judge, so{' '}
        {plans.length > 1 ? 'there is nothing to compare' : 'only the product column will be filled'}. Add one
        under{' '}
        <Link to={MODELS_PATH} className="underline">
          Settings → Models
        </Link>
        .
      </Note>
    );
  }
  return (
    <Note>
      {cases} {describeCost(plans)}{' '}
      {reuse && plans.some((each) => each.model) && 'Each verdict that is reused makes it less.'}
    </Note>
  );
}
