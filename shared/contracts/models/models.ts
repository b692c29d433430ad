import * as z from 'zod';
import { endpointInput, endpointSettings, modelId } from '../../models/endpoint.ts';
import { startedFrom } from '../../starting-point.ts';
import { contract } from '../route.ts';

const modelParams = z.object({ id: modelId });

export const listModels = contract({
  method: 'GET',
  path: '/api/app/models',
  summary: 'List the models by id, with their prices',
  access: 'person',
  response: z.object({
    models: z.array(
      endpointSettings
        .pick({ id: true, model: true, inputCost: true, outputCost: true, contextTokens: true })
        .extend({ isJudge: z.boolean() }),
    ),
  }),
  topics: ['models'],
});

export const endpointView = endpointSettings.extend({ hasKey: z.boolean(), isJudge: z.boolean() });
export type EndpointView = z.infer<typeof endpointView>;

export const listEndpoints = contract({
  method: 'GET',
  path: '/api/app/model-endpoints',
  summary: 'List the model endpoints with their settings, but never their keys',
  access: 'owner',
  response: z.object({ endpoints: z.array(endpointView) }),
  topics: ['models'],
});

export const saveEndpoint = contract({
  method: 'POST',
  path: '/api/app/model-endpoints',
  summary: 'Add an endpoint, or replace one. With no `key` it keeps its own, and a null one erases it',
  access: 'owner',
  body: endpointInput.extend({
    replace: z.boolean().optional(),
    isJudge: z.boolean().optional(),
    startedFrom,
  }),
  response: endpointView,
});

export const removeEndpoint = contract({
  method: 'DELETE',
  path: '/api/app/model-endpoints/:id',
  summary: 'Forget an endpoint and its key',
  access: 'owner',
  params: modelParams,
});

export const setDefaultJudge = contract({
  method: 'POST',
  path: '/api/app/model-endpoints/:id/judge',
  summary: 'Make an endpoint the default judge',
  access: 'owner',
  params: modelParams,
});

export const endpointTest = z.object({
  ok: z.boolean(),
  message: z.string(),
  /** What the endpoint turned out to do, with null where the test could not tell. Empty when it failed. */
  abilities: z.array(z.object({ name: z.string(), works: z.boolean().nullable() })),
});
export type EndpointTest = z.infer<typeof endpointTest>;

export const testEndpoint = contract({
  method: 'POST',
  path: '/api/app/model-trials',
  summary: 'Try settings, saved or not, with two small calls',
  access: 'owner',
  body: endpointInput,
  response: endpointTest,
});

export const discoverModels = contract({
  method: 'POST',
  path: '/api/app/model-discoveries',
  summary: 'Ask an endpoint which models it serves',
  access: 'owner',
  body: endpointInput,
  response: z.object({ names: z.array(z.string()) }),
});
