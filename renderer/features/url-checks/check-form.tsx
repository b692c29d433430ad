import { type ReactNode, useState } from 'react';
import { useAction } from '#renderer/app/index.ts';
import { Field, Form, FormActions, Input, Select, Textarea } from '#renderer/ui/index.ts';
import {
  addCheck,
  type CheckView,
  type ServiceView,
  updateCheck,
  URL_CHECK_LIMITS,
} from '#shared/contracts/url-checks/url-checks.ts';

const SCHEDULES = new Map([
  [0, 'On demand'],
  [15, 'Every 15 minutes'],
  [60, 'Every hour'],
  [6 * 60, 'Every 6 hours'],
  [24 * 60, 'Every day'],
  [7 * 24 * 60, 'Every week'],
]);

export function scheduleName({ everyMinutes }: CheckView): string {
  return SCHEDULES.get(everyMinutes ?? 0) ?? `Every ${everyMinutes} minutes`;
}

export function CheckForm({
  service,
  check,
  onDone,
}: {
  service: ServiceView;
  check?: CheckView;
  onDone: () => void;
}): ReactNode {
  const [page, setPage] = useState(check?.page ?? '/');
  const [criteria, setCriteria] = useState(check?.criteria.join('\n') ?? '');
  const [everyMinutes, setEveryMinutes] = useState(check?.everyMinutes ?? 0);
  const [timeout, setTimeoutText] = useState(
    String(check?.timeoutSeconds ?? URL_CHECK_LIMITS.defaultTimeoutSeconds),
  );
  const add = useAction(addCheck, onDone);
  const update = useAction(updateCheck, onDone);

  function save(): void {
    const lines = criteria.split('\n').filter((line) => line.trim());
    const body = {
      page,
      criteria: lines,
      everyMinutes: everyMinutes || null,
      timeoutSeconds: Number(timeout),
    };
    if (check) update.mutate({ params: { id: check.id }, body });
    else add.mutate({ params: { id: service.id }, body });
  }

  return (
    <Form onSubmit={save}>
      <Field label="Page" hint={`A path under ${service.baseUrl}, or a whole URL.`}>
        <Input value={page} onChange={(event) => setPage(event.target.value)} />
      </Field>
      <Field label="Pass criteria" hint="One a line, in plain English.">
        <Textarea
          required
          rows={5}
          value={criteria}
          onChange={(event) => setCriteria(event.target.value)}
          placeholder={'Every product shows a price\nNo error message is visible'}
        />
      </Field>
      <div className="grid grid-cols-2 gap-3">
        <Field label="Schedule">
          <Select value={everyMinutes} onChange={(event) => setEveryMinutes(Number(event.target.value))}>
            {Array.from(SCHEDULES, ([minutes, name]) => (
              <option key={minutes} value={minutes}>
                {name}
              </option>
            ))}
          </Select>
        </Field>
        <Field label="Time limit, in seconds">
          <Input
            required
            type="number"
            value={timeout}
            onChange={(event) => setTimeoutText(event.target.value)}
          />
        </Field>
      </div>
      <FormActions request={check ? update : add} onCancel={onDone}>
        Save check
      </FormActions>
    </Form>
  );
}
