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
import { listBenchmarkSets } from '#shared/contracts/benchmarks/benchmarks.ts';
import { listModels } from '#shared/contracts/models/models.ts';
import { runHref } from '../words.ts';

const BLANK = {
  name: '',
  dataset: BUILT_IN_SET,
  k: String(BENCHMARK_LIMITS.defaultDraws),
  provider: 'openai',
  baseUrl: '',
  modelName: '',
  apiKey: '',
  effort: 'off',
  contextWindow: String(BENCHMARK_LIMITS.smallestContext),
  maxOutputTokens: '16000',
  inputCost: '',
  outputCost: '',
  cacheReadCost: '',
  cacheWriteCost: '',
  systemPrompt: '',
};
type Draft = typeof BLANK;

const PRICES = [
  ['inputCost', 'Input'],
  ['outputCost', 'Output'],
  ['cacheReadCost', 'Cache read'],
  ['cacheWriteCost', 'Cache write'],
] as const;

function requestOf(draft: Draft): RunRequest {
  const { name, dataset, provider, baseUrl, modelName, apiKey, effort, systemPrompt } = draft;
  const prices = PRICES.filter(([field]) => draft[field] !== '').map(([field]) => [
    field,
    Number(draft[field]),
  ]);
  return {
    name,
    dataset,
    k: Number(draft.k),
    systemPrompt: systemPrompt.trim() === '' ? null : systemPrompt,
    modelBackend: {
      provider: provider as RunRequest['modelBackend']['provider'],
      effort: effort as RunRequest['modelBackend']['effort'],
      baseUrl,
      modelName,
      apiKey,
      contextWindow: Number(draft.contextWindow),
      maxOutputTokens: Number(draft.maxOutputTokens),
      costRate: Object.fromEntries(prices),
    },
  };
}

export function StartForm({ onCancel }: { onCancel: () => void }): ReactNode {
  const [draft, setDraft] = useState(BLANK);
  const sets = useApi(listBenchmarkSets).data?.sets ?? [];
  const hasNoJudge = useApi(listModels).data?.models.every((model) => !model.isJudge);
  const start = useAction(startBenchmarkRun, (run) => navigate(runHref(run)));
  const bind = (field: keyof Draft) => ({
    value: draft[field],
    onChange: ({ target }: ChangeEvent<HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement>) =>
      setDraft({ ...draft, [field]: target.value }),
  });
  const reviews = (sets.find(({ name }) => name === draft.dataset)?.records ?? 0) * Number(draft.k);

  return (
    <Form onSubmit={() => start.mutate({ body: requestOf(draft) })}>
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
        <Field
          label="Base URL"
          className="col-span-2"
          hint="Public HTTPS, or a server added under Settings → Models."
        >
          <Input required type="url" placeholder="https://api.example.com/v1" {...bind('baseUrl')} />
        </Field>
        <Field label="Model">
          <Input required {...bind('modelName')} />
        </Field>
        <Field label="API key" hint="Erased when the run ends.">
          <Input required type="password" {...bind('apiKey')} />
        </Field>
        <Field label="Protocol">
          <Select {...bind('provider')}>
            <option value="openai">OpenAI</option>
            <option value="anthropic">Anthropic</option>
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
        {PRICES.map(([field, label]) => (
          <Field key={field} label={`${label} price`} hint="Cents per million tokens">
            <Input type="number" min={0} step="any" placeholder="Optional" {...bind(field)} />
          </Field>
        ))}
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
