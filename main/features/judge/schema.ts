import type { Endpoint, ModelRequest } from '#platform/models/index.ts';
import { PRESETS } from '#shared/models/presets.ts';

const BOUNDS = ['maxItems', 'maxLength'];

/** A JSON Schema for an object with just these properties. They are written in this order. */
export function closedObject(properties: Record<string, object>): object {
  return { type: 'object', properties, required: Object.keys(properties), additionalProperties: false };
}

/**
 * Asks for a reply of this schema. A self-run server turns its bounds into a grammar, which stops a
 * small model from repeating itself without end. Services do not all accept bounds, and get none.
 */
export function replyFormat(endpoint: Endpoint, name: string, schema: object): ModelRequest['json'] {
  const isSelfRun = endpoint.protocol === 'openai' && !PRESETS[endpoint.preset].hosted;
  const unbounded = (): object =>
    JSON.parse(
      JSON.stringify(schema, (key, value: unknown) => (BOUNDS.includes(key) ? undefined : value)),
    ) as object;
  return { name, schema: isSelfRun ? schema : unbounded(), strict: true };
}
