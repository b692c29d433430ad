import type { ReactNode } from 'react';
import { Field, Input, Select } from '#renderer/ui/index.ts';
import type { RunRequest } from '#shared/contracts/benchmarks/runs.ts';
import type { Protocol } from '#shared/models/endpoint.ts';
import { PriceField } from '../../models/index.ts';

export type OtherEndpoint = Omit<RunRequest['modelBackend'], 'effort' | 'contextWindow' | 'maxOutputTokens'>;

export const BLANK_ENDPOINT: OtherEndpoint = { provider: 'openai', baseUrl: '', modelName: '', apiKey: '' };

const PRICES = [
  ['inputCost', 'Input price'],
  ['outputCost', 'Output price'],
  ['cacheReadCost', 'Cache read price'],
  ['cacheWriteCost', 'Cache write price'],
] as const;

interface Props {
  value: OtherEndpoint;
  onChange: (value: OtherEndpoint) => void;
}

/** A model that is not registered, as cells of a grid with four columns. */
export function EndpointFields({ value, onChange }: Props): ReactNode {
  const bind = (field: 'baseUrl' | 'modelName' | 'apiKey') => ({
    required: true,
    value: value[field],
    onChange: ({ target }: { target: { value: string } }) => onChange({ ...value, [field]: target.value }),
  });
  return (
    <>
      <Field label="Base URL" hint="Public HTTPS, or a registered server.">
        <Input type="url" placeholder="https://api.example.com/v1" {...bind('baseUrl')} />
      </Field>
      <Field label="Model name">
        <Input {...bind('modelName')} />
      </Field>
      <Field label="API key" hint="Erased when the run ends.">
        <Input type="password" {...bind('apiKey')} />
      </Field>
      <Field label="Protocol">
        <Select
          value={value.provider}
          onChange={({ target }) => onChange({ ...value, provider: target.value as Protocol })}
        >
          <option value="openai">OpenAI</option>
          <option value="anthropic">Anthropic</option>
        </Select>
      </Field>
      {PRICES.map(([field, label]) => (
        <PriceField
          key={field}
          label={label}
          cents={value.costRate?.[field]}
          onChange={(cents) => onChange({ ...value, costRate: { ...value.costRate, [field]: cents } })}
        />
      ))}
    </>
  );
}
