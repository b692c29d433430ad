import { type ReactNode, useState } from 'react';
import { useAction, useSave } from '#renderer/app/index.ts';
import { Field, Form, FormActions, Input, Select, Textarea } from '#renderer/ui/index.ts';
import {
  addCheck,
  type CheckInput,
  type CheckView,
  editedCheck,
  type ServiceView,
  updateCheck,
  URL_CHECK_LIMITS,
} from '#shared/contracts/url-checks/url-checks.ts';
import { mergeEdits } from '#shared/merge-edits.ts';
import { NumberField } from '../checks/index.ts';

const NEW_CHECK: CheckInput = {
  page: '/',
  criteria: [],
  everyMinutes: null,
  timeoutSeconds: URL_CHECK_LIMITS.defaultTimeoutSeconds,
};

const SCHEDULES = new Map([
  [0, 'On demand'],
  [15, 'Every 15 minutes'],
  [60, 'Every hour'],
  [6 * 60, 'Every 6 hours'],
  [24 * 60, 'Every day'],
  [7 * 24 * 60, 'Every week'],
]);

export function scheduleName({ everyMinutes, paused }: CheckView): string {
  if (paused) return 'Paused';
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
  const saved = editedCheck(check ?? NEW_CHECK);
  const [draft, setDraft] = useState(saved);
  const change = (fields: Partial<CheckInput>): void => setDraft({ ...draft, ...fields });
  const add = useAction(addCheck, onDone);
  const update = useSave(updateCheck, saved, { onSuccess: onDone });

  function save(): void {
    const body = { ...draft, criteria: draft.criteria.filter((line) => line.trim()) };
    if (check) update.mutate({ params: { id: check.id }, body });
    else add.mutate({ params: { id: service.id }, body });
  }

  return (
    <Form onSubmit={save}>
      <Field label="Page" hint={`A path under ${service.baseUrl}, or a whole URL.`}>
        <Input value={draft.page} onChange={({ target }) => change({ page: target.value })} />
      </Field>
      <Field label="Pass criteria" hint="One a line, in plain English.">
        <Textarea
          required
          rows={5}
          value={draft.criteria.join('\n')}
          onChange={({ target }) => change({ criteria: target.value.split('\n') })}
          placeholder={'Every product shows a price\nNo error message is visible'}
        />
      </Field>
      <div className="grid grid-cols-2 gap-3">
        <Field label="Schedule">
          <Select
            value={draft.everyMinutes ?? 0}
            onChange={({ target }) => change({ everyMinutes: Number(target.value) || null })}
          >
            {Array.from(SCHEDULES, ([minutes, name]) => (
              <option key={minutes} value={minutes}>
                {name}
              </option>
            ))}
          </Select>
        </Field>
        <NumberField
          label="Time limit, in seconds"
          fallback={URL_CHECK_LIMITS.defaultTimeoutSeconds}
          value={draft.timeoutSeconds}
          onChange={(timeoutSeconds) => change({ timeoutSeconds })}
        />
      </div>
      <FormActions<CheckInput>
        request={check ? update : add}
        onCancel={onDone}
        onMerge={(base, theirs) => setDraft(mergeEdits(base, draft, theirs))}
      >
        Save check
      </FormActions>
    </Form>
  );
}
