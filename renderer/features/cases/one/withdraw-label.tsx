import { type ReactNode, useState } from 'react';
import { useAction, useApi } from '#renderer/app/index.ts';
import { Checkbox, Confirm, ErrorNote, formatCount } from '#renderer/ui/index.ts';
import { type CaseView, countCases } from '#shared/contracts/cases/cases.ts';
import { type LabelRecord, undoLabel } from '#shared/contracts/review/labels.ts';
import { getRubric } from '#shared/contracts/rubrics/rubrics.ts';
import { ruleKey } from '#shared/rules/trace.ts';

interface Props {
  shown: CaseView;
  label: LabelRecord;
}

/** A label that added a rule asks first, since others may have come to rely on the rule. */
export function WithdrawLabel({ shown: { externalId, rubric }, label }: Props): ReactNode {
  const withdraw = useAction(undoLabel);
  const [isAsking, setAsking] = useState(false);
  const [keepsRule, setKeepsRule] = useState(true);
  const params = { externalId, uid: label.uid };

  const rules = useApi(getRubric, { params: { slug: rubric }, query: {} }, { enabled: isAsking }).data?.rules;
  const number = rules && rules.findIndex((rule) => ruleKey(rule) === ruleKey(label.reason ?? '')) + 1;
  const where = `cited = ${number} and id != ${JSON.stringify(externalId)}`;
  const citing = useApi(countCases, { query: { rubric, where } }, { enabled: isAsking && Boolean(number) })
    .data?.count;

  return (
    <>
      <button
        type="button"
        className="link"
        onClick={() => (label.addedRuleInVersion ? setAsking(true) : withdraw.mutate({ params }))}
      >
        Withdraw
      </button>
      {!isAsking && <ErrorNote error={withdraw.error} className="basis-full" />}
      <Confirm
        open={isAsking}
        onClose={() => setAsking(false)}
        title="Withdraw this label?"
        confirmLabel="Withdraw"
        onConfirm={() => withdraw.mutateAsync({ params, query: { keepRule: String(keepsRule) } })}
      >
        <p>It added this rule in version {label.addedRuleInVersion}:</p>
        <p dir="auto" className="card px-3 py-2 wrap-anywhere text-ink">
          {label.reason}
        </p>
        {number === 0 ? (
          <p>The current version no longer has it.</p>
        ) : (
          <>
            {citing === 0 && <p>No other case cites it.</p>}
            {Boolean(citing) && <p>It is cited on {formatCount(citing!, 'other case')}.</p>}
            <Checkbox
              label="Keep the rule"
              className="text-ink"
              checked={keepsRule}
              onChange={setKeepsRule}
            />
          </>
        )}
      </Confirm>
    </>
  );
}
