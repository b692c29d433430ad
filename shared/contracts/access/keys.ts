import * as z from 'zod';
import { displayName, idParams, timestamp } from '../values.ts';
import { contract, KEY_SCOPES } from '../route.ts';

export const DEFAULT_REQUESTS_PER_SECOND = 50_000;

export const keyScopes = z
  .array(z.enum(KEY_SCOPES))
  .min(1)
  .refine(
    (scopes) => !scopes.includes('benchmark') || scopes.every((scope) => scope === 'benchmark'),
    'cannot mix benchmark with another scope, since benchmark keys have their own format',
  );

export const requestsPerSecond = z.int().min(1).max(1_000_000);

const keyView = z.object({
  id: z.int(),
  name: z.string(),
  /** The key with all but the end of its secret left out. */
  hint: z.string(),
  scopes: keyScopes,
  requestsPerSecond,
  createdAt: timestamp,
  usedAt: timestamp.nullable(),
  revokedAt: timestamp.nullable(),
});
export type KeyView = z.infer<typeof keyView>;

export const listKeys = contract({
  method: 'GET',
  path: '/api/app/keys',
  summary: "The project's API keys",
  access: 'admin',
  response: z.object({ keys: z.array(keyView) }),
  topics: ['keys'],
});

export const createKey = contract({
  method: 'POST',
  path: '/api/app/keys',
  summary: 'Create an API key, which is shown this once',
  access: 'admin',
  body: z.object({
    name: displayName,
    scopes: keyScopes.default(['log']),
    requestsPerSecond: requestsPerSecond.default(DEFAULT_REQUESTS_PER_SECOND),
  }),
  response: z.object({ key: z.string() }),
  status: 201,
});

export const deleteKey = contract({
  method: 'DELETE',
  path: '/api/app/keys/:id',
  summary: 'Revoke an API key',
  access: 'admin',
  params: idParams,
});
