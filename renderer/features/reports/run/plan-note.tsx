import type { ReactNode } from 'react';
import { Link } from '#renderer/app/index.ts';
import { formatCost, formatCount, Note } from '#renderer/ui/index.ts';
import type { ReportPlan } from '#shared/contracts/reports/page.ts';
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

/** What the reports would take, or what they lack. */
export function PlanNote({
  slug,
  plans,
  reuse,
}: {
  slug: string;
  plans: readonly ReportPlan[];
  reuse: boolean;
}): ReactNode {
  const cases = plans[0]?.cases;
  if (cases === undefined) return <Note>Counting the cases.</Note>;
  if (cases === 0) {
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
  if (plans.some((plan) => plan.noJudge)) {
    return (
      <Note tone={plans.length > 1 ? 'warn' : 'neutral'}>
        {formatCount(cases, 'case')}. There is no judge, so{' '}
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
      {formatCount(cases, 'case')}. {describeCost(plans)}{' '}
      {reuse && plans.some((plan) => plan.model) && 'Each verdict that is reused makes it less.'}
    </Note>
  );
}
