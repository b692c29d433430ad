import * as z from 'zod';
import { LIMITS } from '../../limits.ts';
import { contract } from '../route.ts';

const anObject = z.record(z.string(), z.unknown());

export const responseFormat = z.discriminatedUnion('type', [
  z.object({ type: z.literal(['text', 'json_object']) }),
  z.object({
    type: z.literal('json_schema'),
    json_schema: z.looseObject({
      name: z.string().optional(),
      schema: anObject,
      strict: z.boolean().nullish(),
    }),
  }),
]);
export type ResponseFormat = z.infer<typeof responseFormat>;

/** Only what routing needs is checked here. Every other field passes through as it was sent. */
export const createChatCompletion = contract({
  method: 'POST',
  path: '/v1/chat/completions',
  summary: "OpenAI's chat protocol, to a model or to the cheapest one that passes a suite",
  access: 'admin',
  scope: 'chat',
  bodyBytes: 32 * 1024 * 1024,
  body: z.looseObject({
    model: z.string().min(1).max(LIMITS.nameLength).describe("A model's id, or a suite's route_model"),
    messages: z.array(z.looseObject({ role: z.string() })).min(1),
    stream: z.boolean().nullish(),
    stream_options: z.looseObject({ include_usage: z.boolean().nullish() }).nullish(),
  }),
  response: z.looseObject({
    model: z.string().describe('The id of the model that answered'),
    choices: z.array(anObject),
  }),
});
export type ChatBody = z.infer<typeof createChatCompletion.body>;

const listedModel = z.object({
  id: z.string(),
  object: z.literal('model'),
  created: z.int(),
  owned_by: z.string(),
  roar_modalities: z.array(z.enum(['text', 'evaluation'])),
  pricing: z
    .object({ input: z.number().nullable(), output: z.number().nullable() })
    .optional()
    .describe('Cents per million tokens'),
});
export type ListedModel = z.infer<typeof listedModel>;

export const listServedModels = contract({
  method: 'GET',
  path: '/v1/models',
  summary: 'List the chat models, the routes of suites and the evaluation models',
  access: 'viewer',
  scope: 'chat',
  response: z.object({ object: z.literal('list'), data: z.array(listedModel) }),
  topics: ['models', 'suites'],
});

export const getServedModel = contract({
  method: 'GET',
  path: '/v1/models/:id',
  summary: 'Read one of the listed models',
  access: 'viewer',
  scope: 'chat',
  params: z.object({ id: z.string() }),
  response: listedModel,
});
