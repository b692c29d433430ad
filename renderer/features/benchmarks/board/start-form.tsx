import { type ChangeEvent, type ReactNode, useState } from 'react';
import { navigate, useAction, useApi } from '#renderer/app/index.ts';
import {
  Actions,
  Button,
  ErrorNote,
  Field,
  Form,
  formatCount,
  Input,
  Note,
  Select,
  Textarea,
} from '#renderer/ui/index.ts';
import {
  BENCHMARK_LIMITS,
  BUILT_IN_SET,
  EFFORTS,
  type RunRequest,
  startBenchmarkRun,
} from '#shared/contracts/benchmarks/runs.ts';
import { benchmarkRegisteredModel, listBenchmarkSets } from '#shared/contracts/benchmarks/benchmarks.ts';
import { listModels } from '#shared/contracts/models/models.ts';
import { runHref } from '../words.ts';
import { BLANK_ENDPOINT, EndpointFields } from './endpoint-fields.tsx';

const BLANK = {
  name: '',
  dataset: BUILT_IN_SET,
  k: String(BENCHMARK_LIMITS.defaultDraws),
  /** The id of a registered model, or empty for another endpoint. */
  model: '',
  effort: 'off',
  contextWindow: String(BENCHMARK_LIMITS.smallestContext),
  maxOutputTokens: '16000',
  systemPrompt: '',
};
type Draft = typeof BLANK;

function requestOf<Model>(draft: Draft, model: Model) {
  return {
    name: draft.name,
    dataset: draft.dataset,
    k: Number(draft.k),
    systemPrompt: draft.systemPrompt.trim() === '' ? null : draft.systemPrompt,
    modelBackend: {
      ...model,
      effort: draft.effort as RunRequest['modelBackend']['effort'],
      contextWindow: Number(draft.contextWindow),
      maxOutputTokens: Number(draft.maxOutputTokens),
    },
  };
}

export function StartForm({ onCancel }: { onCancel: () => void }): ReactNode {
  const [draft, setDraft] = useState(BLANK);
  const [endpoint, setEndpoint] = useState(BLANK_ENDPOINT);
  const sets = useApi(listBenchmarkSets).data?.sets ?? [];
  const models = useApi(listModels).data?.models;
  const hasNoJudge = models?.every((model) => !model.isJudge);
  const startOther = useAction(startBenchmarkRun, (run) => navigate(runHref(run)));
  const startRegistered = useAction(benchmarkRegisteredModel, (run) => navigate(runHref(run)));
  const start = draft.model ? startRegistered : startOther;

  function submit(): void {
    if (draft.model) startRegistered.mutate({ body: requestOf(draft, { id: draft.model }) });
    else startOther.mutate({ body: requestOf(draft, endpoint) });
  }
  function pick(model: string): void {
    const contextTokens = models?.find(({ id }) => id === model)?.contextTokens;
    setDraft({
      ...draft,
      model,
      // A name that was typed stays.
      name: draft.name === draft.model ? model : draft.name,
      contextWindow: String(contextTokens ?? BLANK.contextWindow),
    });
  }
  const bind = (field: keyof Draft) => ({
    value: draft[field],
    onChange: ({ target }: ChangeEvent<HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement>) =>
      setDraft({ ...draft, [field]: target.value }),
  });
  const reviews = (sets.find(({ name }) => name === draft.dataset)?.records ?? 0) * Number(draft.k);

  return (
    <Form onSubmit={submit}>
      <div className="grid grid-cols-4 gap-3">
        <Field label="Name on the board" className="col-span-2">
          <Input required {...bind('name')} />
        </Field>
        <Field label="Set">
          <Select {...bind('dataset')}>
            {sets.map(({ name }) => (
              <option key={name} value={name}>
                {name}
              </option>
            ))}
          </Select>
        </Field>
        <Field label="Draws of each record">
          <Input required type="number" min={1} max={BENCHMARK_LIMITS.draws} {...bind('k')} />
        </Field>
        <Field label="Model" hint={draft.model && 'With its saved key and prices.'}>
          <Select value={draft.model} onChange={({ target }) => pick(target.value)}>
            <option value="">Another endpoint</option>
            {models?.map(({ id }) => (
              <option key={id}>{id}</option>
            ))}
          </Select>
        </Field>
        <Field label="Reasoning effort">
          <Select {...bind('effort')}>
            {EFFORTS.map((effort) => (
              <option key={effort}>{effort}</option>
            ))}
          </Select>
        </Field>
        <Field label="Context window">
          <Input required type="number" min={BENCHMARK_LIMITS.smallestContext} {...bind('contextWindow')} />
        </Field>
        <Field label="Most output tokens">
          <Input required type="number" min={1} {...bind('maxOutputTokens')} />
        </Field>
        {!draft.model && <EndpointFields value={endpoint} onChange={setEndpoint} />}
      </div>
      <details className="space-y-2">
        <summary className="w-fit text-muted">Use your own prompt</summary>
        <Field
          label="Detection prompt"
          hint="The run then compares only with others that use the same prompt."
        >
          <Textarea {...bind('systemPrompt')} />
        </Field>
      </details>
      {hasNoJudge && (
        <Note tone="warn">
          There is no judge, so findings will be matched by file and line. Add one under Settings → Models.
        </Note>
      )}
      <ErrorNote error={start.error} />
      <Actions>
        <span className="mr-auto text-muted">{formatCount(reviews, 'review')}</span>
        <Button onClick={onCancel}>Cancel</Button>
        <Button type="submit" variant="primary" busy={start.isPending}>
          Start
        </Button>
      </Actions>
    </Form>
  );
}
