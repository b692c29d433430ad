import * as z from 'zod';
import { startedFrom } from '../../starting-point.ts';
import { idParams, positiveParam, timestamp } from '../values.ts';
import { QUESTION_LIMITS } from './questions.ts';
import { contract } from '../route.ts';

export const REQUEST_LOG_DAYS = 30;

const loggedRequest = z.object({
  id: z.int(),
  createdAt: timestamp,
  kind: z.enum(['chat', 'evaluate']),
  caller: z.string(),
  requested: z.string(),
  model: z.string().nullable(),
  failure: z
    .string()
    .nullable()
    .describe('The code of what went wrong with `model`, or with the call if it reached none'),
  fallbacks: z.int(),
  passedOver: z
    .array(z.object({ model: z.string(), failure: z.string() }))
    .describe('The models that failed before this one was tried'),
  cached: z.boolean(),
  inputTokens: z.int(),
  outputTokens: z.int(),
  costMicros: z.number().nullable(),
  latencyMs: z.number(),
});
export type LoggedRequest = z.infer<typeof loggedRequest>;

export const listRequests = contract({
  method: 'GET',
  path: '/api/app/requests',
  summary: 'List chat and evaluation calls, newest first',
  access: 'viewer',
  query: z.object({ before: positiveParam.optional() }),
  response: z.object({ requests: z.array(loggedRequest), nextBefore: z.int().nullable() }),
  topics: ['requests'],
});

export const getRequestContent = contract({
  method: 'GET',
  path: '/api/app/requests/:id',
  summary: 'Read what one call sent and got, if the project kept it',
  access: 'admin',
  params: idParams,
  response: z.object({ content: z.object({ request: z.string(), response: z.string() }).nullable() }),
});

export const requestSettings = z.object({
  keepContent: z.boolean(),
  cacheSeconds: z.int().min(0).max(QUESTION_LIMITS.cacheSeconds),
});
export type RequestSettings = z.infer<typeof requestSettings>;

export const getRequestSettings = contract({
  method: 'GET',
  path: '/api/app/request-settings',
  summary: 'Read whether the project keeps content, and its default cache window',
  access: 'viewer',
  response: requestSettings,
  topics: ['request-settings'],
});

export const saveRequestSettings = contract({
  method: 'PUT',
  path: '/api/app/request-settings',
  summary: 'Change those settings. No longer keeping content erases what was kept',
  access: 'admin',
  body: requestSettings.extend({ startedFrom }),
  response: requestSettings,
});
