import { type ReactNode, useState } from 'react';
import { Link, setSearch, useAction, useApi } from '#renderer/app/index.ts';
import { Checkbox, Form, FormActions, formatCost, Note } from '#renderer/ui/index.ts';
import { listModels } from '#shared/contracts/models/models.ts';
import { startSuiteRun, type SuiteView } from '#shared/contracts/suites/suites.ts';
import { NumberField } from '../checks/index.ts';
import { MICROS_PER_DOLLAR } from './figures.tsx';

export function RunForm({ suite, onClose }: { suite: SuiteView; onClose: () => void }): ReactNode {
  const { data } = useApi(listModels);
  const [skipped, setSkipped] = useState<string[]>([]);
  const [dollars, setDollars] = useState<number>();
  const start = useAction(startSuiteRun, () => {
    setSearch({ run: null });
    onClose();
  });
  if (data?.models.length === 0) {
    return (
      <Note>
        There are no models yet. The owner adds them under{' '}
        <Link to="/settings/models" className="link">
          Settings → Models
        </Link>
        .
      </Note>
    );
  }
  const all = data?.models.map(({ id }) => id) ?? [];
  const models = all.filter((id) => !skipped.includes(id));
  const budget = dollars === undefined ? undefined : Math.round(dollars * MICROS_PER_DOLLAR);

  function estimate(id: string): string | undefined {
    const perCase = suite.evidence.find(({ model }) => model === id)?.cost_per_case_micros;
    return perCase ? `about ${formatCost(perCase * suite.case_count)}` : undefined;
  }
  return (
    <Form
      onSubmit={() => start.mutate({ params: { id: suite.id }, body: { models, budget_micros: budget } })}
    >
      <fieldset className="space-y-1.5">
        <legend className="font-medium">Models</legend>
        {all.map((id) => (
          <Checkbox
            key={id}
            label={
              <>
                {id}
                <span className="text-muted">{estimate(id)}</span>
              </>
            }
            checked={models.includes(id)}
            onChange={(on) => setSkipped(on ? skipped.filter((other) => other !== id) : [...skipped, id])}
          />
        ))}
      </fieldset>
      <NumberField
        label="Budget in dollars"
        placeholder="No limit"
        hint="The run stops before any call that could take it past this."
        value={dollars}
        onChange={setDollars}
      />
      <FormActions request={start} onCancel={onClose} disabled={models.length === 0}>
        Start
      </FormActions>
    </Form>
  );
}
