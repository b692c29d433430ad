import { type ReactNode, useState } from 'react';
import {
  type ApiError,
  currentProjectId,
  href,
  navigate,
  useAction,
  useApi,
  useKeys,
  useParams,
  useSave,
} from '#renderer/app/index.ts';
import { Button, Checkbox, ErrorNote, Field, Input, Note, Page, SaveError } from '#renderer/ui/index.ts';
import {
  createSuite,
  DEFAULT_WEEKLY_BUDGET_MICROS,
  editedSuite,
  getSuite,
  replaceSuite,
  type SuiteInput,
  type SuiteView,
} from '#shared/contracts/suites/suites.ts';
import { mergeEdits } from '#shared/merge-edits.ts';
import { NumberField } from '../../checks/index.ts';
import { MICROS_PER_DOLLAR } from '../figures.tsx';
import { SUITE_KEYS } from '../keys.ts';
import { BLANK_CASE, CasesEditor } from './cases-editor.tsx';
import { suiteDifferences } from './differences.ts';
import { useDraft } from './use-draft.ts';

const BLANK_SUITE: SuiteInput = { name: '', pass_threshold: 0.9, cases: [BLANK_CASE], schedule: null };
const CASE_AT_FAULT = /^cases\[(\d+)\]/;

export function EditorPage(): ReactNode {
  const { id } = useParams<'id'>();
  const { data: suite, error } = useApi(getSuite, { params: { id } }, { enabled: id !== undefined });
  // A draft stays on screen through an outage.
  if (error && !suite)
    return (
      <Page title="Edit suite">
        <ErrorNote error={error} />
      </Page>
    );
  return (id === undefined || suite) && <Editor key={id} suite={suite} isDeleted={error?.status === 404} />;
}

function Editor({ suite, isDeleted }: { suite?: SuiteView; isDeleted: boolean }): ReactNode {
  const saved = suite ? editedSuite(suite) : BLANK_SUITE;
  const { draft, base, change, setBase, discard } = useDraft(`${currentProjectId()}/${suite?.id}`, saved);
  const [selected, setSelected] = useState(0);
  const existing = isDeleted ? undefined : suite;
  const back = existing ? href('/suites/:id', { id: existing.id }) : '/suites';

  function leave(to: string): void {
    discard();
    navigate(to);
  }
  const onSaved = ({ id }: SuiteView): void => leave(href('/suites/:id', { id }));
  const create = useAction(createSuite, onSaved);
  const replace = useSave(replaceSuite, saved, { onSuccess: onSaved, start: { value: base, set: setBase } });
  const saving = existing ? replace : create;
  function save(): void {
    if (saving.isPending) return;
    const onError = ({ field = '' }: ApiError): void =>
      setSelected(Number(CASE_AT_FAULT.exec(field)?.[1] ?? selected));
    if (existing) replace.mutate({ params: { id: existing.id }, body: draft }, { onError });
    else create.mutate({ body: draft }, { onError });
  }
  useKeys([{ ...SUITE_KEYS.save, inFields: true, run: save }]);

  const actions = (
    <>
      <Button onClick={() => leave(back)}>Discard</Button>
      <Button variant="primary" action={SUITE_KEYS.save.id} busy={saving.isPending} onClick={save}>
        Save
      </Button>
    </>
  );
  return (
    <Page
      width="full"
      title={suite ? 'Edit' : 'New suite'}
      parent={{ to: back, title: existing?.name ?? 'Suites' }}
      actions={actions}
    >
      <SuiteFields draft={draft} change={change} />
      {isDeleted && (
        <Note tone="warn">This suite has been deleted. Saving makes a new one from your draft.</Note>
      )}
      <ErrorNote error={create.error} />
      <SaveError
        request={replace}
        describe={suiteDifferences}
        onMerge={(before, theirs) => change(mergeEdits(before, draft, theirs))}
      />
      <CasesEditor
        cases={draft.cases}
        onChange={(next) => change({ cases: next })}
        selected={Math.min(selected, draft.cases.length - 1)}
        onSelect={setSelected}
      />
    </Page>
  );
}

function SuiteFields({
  draft,
  change,
}: {
  draft: SuiteInput;
  change: (fields: Partial<SuiteInput>) => void;
}): ReactNode {
  const { weekly = false, budget_micros = DEFAULT_WEEKLY_BUDGET_MICROS } = draft.schedule ?? {};
  return (
    <div className="flex items-end gap-4">
      <Field label="Name" className="w-80">
        <Input
          autoFocus={!draft.name}
          value={draft.name}
          onChange={({ target }) => change({ name: target.value })}
        />
      </Field>
      <NumberField
        label="Pass threshold, %"
        className="w-36"
        max={100}
        fallback={90}
        value={Number((draft.pass_threshold * 100).toPrecision(12))}
        onChange={(percent = 0) => change({ pass_threshold: percent / 100 })}
      />
      <Checkbox
        className="h-8"
        label="Check weekly, and rerun after changes"
        checked={weekly}
        onChange={(on) => change({ schedule: { weekly: on, budget_micros } })}
      />
      {weekly && (
        <NumberField
          label="Weekly budget, $"
          className="w-36"
          fallback={DEFAULT_WEEKLY_BUDGET_MICROS / MICROS_PER_DOLLAR}
          value={budget_micros / MICROS_PER_DOLLAR}
          onChange={(dollars = 0) =>
            change({ schedule: { weekly, budget_micros: Math.round(dollars * MICROS_PER_DOLLAR) } })
          }
        />
      )}
    </div>
  );
}
