import type { Dialect } from '#shared/models/endpoint.ts';
import { ModelError } from './errors.ts';
import type { Endpoint, ModelRequest } from './types.ts';

/** The fields of a request that it can do without. */
export type Wishes = Pick<ModelRequest, 'temperature' | 'logprobs' | 'json'>;

/** The system prompt, with the wish for JSON in words where the endpoint cannot enforce it. */
export function systemPrompt(
  { system, json }: Pick<ModelRequest, 'system' | 'json'>,
  enforced: boolean,
): string | undefined {
  if (!json || enforced) return system || undefined;
  const shape = json.schema ? ` It must match this JSON Schema: ${JSON.stringify(json.schema)}` : '';
  return [system, `Reply with one JSON object and nothing else.${shape}`].filter(Boolean).join('\n\n');
}

/** The change of dialect that does without an optional field which the endpoint has just rejected. */
function concession(dialect: Dialect, request: Wishes, error: ModelError): Partial<Dialect> | null {
  if (error.kind !== 'rejected') return null;
  if (dialect.limitField === 'max_tokens' && error.mentions(/max_tokens.*use .?max_completion_tokens/i)) {
    return { limitField: 'max_completion_tokens' };
  }
  if (dialect.logprobs && request.logprobs && error.mentions(/logprobs/i)) return { logprobs: false };
  if (dialect.temperature && request.temperature !== undefined && error.mentions(/temperature/i)) {
    return { temperature: false };
  }
  const aboutFormat = error.mentions(/response_format|json_schema|output_config\.format/i);
  return request.json && aboutFormat && dialect.schemaMode !== 'prompt' ? { schemaMode: 'prompt' } : null;
}

/** Whether the fault may lie in this request's own schema or temperature, and say nothing of the next. */
function isOneOff(change: Partial<Dialect>, { temperature = 0 }: Wishes): boolean {
  return (
    change.schemaMode !== undefined || (change.temperature === false && (temperature < 0 || temperature > 1))
  );
}

const conceded = new WeakMap<Endpoint, Partial<Dialect>>();

/** Makes an attempt again without each optional field that the endpoint rejects, and remembers which. */
export async function conceding<Result>(
  endpoint: Endpoint,
  wishes: Wishes,
  attempt: (endpoint: Endpoint) => Promise<Result>,
): Promise<Result> {
  const dialect = { ...endpoint.dialect, ...conceded.get(endpoint) };
  for (;;) {
    try {
      return await attempt({ ...endpoint, dialect });
    } catch (error) {
      const change = error instanceof ModelError && concession(dialect, wishes, error);
      if (!change) throw error;
      Object.assign(dialect, change);
      if (!isOneOff(change, wishes)) conceded.set(endpoint, { ...conceded.get(endpoint), ...change });
    }
  }
}
