import { recordAudit } from '#features/access/index.ts';
import type { Feature } from '#platform/feature.ts';
import { type Caller, handle } from '#platform/http/route.ts';
import type { Endpoint } from '#platform/models/index.ts';
import type { Platform } from '#platform/platform.ts';
import * as contracts from '#shared/contracts/models/models.ts';
import { found, Refusal } from '#shared/errors.ts';
import { endpointSettings } from '#shared/models/endpoint.ts';
import { servedModels, tryEndpoint } from './trial.ts';

function viewOf({ models: { endpoints } }: Platform, endpoint: Endpoint): contracts.EndpointView {
  return {
    ...endpointSettings.parse(endpoint),
    hasKey: endpoints.hasKey(endpoint.id),
    isJudge: endpoints.judge()?.id === endpoint.id,
  };
}

function requireEndpoint({ models }: Platform, id: string): Endpoint {
  return found(models.endpoints.find(id), `The model ${id}`);
}

function audit(platform: Platform, caller: Caller, action: string): void {
  recordAudit(platform.store, { projectId: null, kind: 'settings', actor: caller.name, action });
}

export const models: Feature = {
  routes: [
    handle(
      contracts.listModels,
      ({
        platform: {
          models: { endpoints },
        },
      }) => ({
        models: endpoints.list().map(({ id, model, inputCost, outputCost }) => ({
          id,
          model,
          inputCost,
          outputCost,
          isJudge: endpoints.judge()?.id === id,
        })),
      }),
    ),

    handle(contracts.listEndpoints, ({ platform }) => ({
      endpoints: platform.models.endpoints.list().map((endpoint) => viewOf(platform, endpoint)),
    })),

    handle(contracts.saveEndpoint, ({ platform, caller, body: { replace, isJudge, ...input } }) =>
      platform.store.write(() => {
        const { endpoints } = platform.models;
        if (!replace && endpoints.find(input.id)) {
          throw new Refusal(409, `id ${input.id} is taken by another model`, { field: 'id' });
        }
        endpoints.save(input);
        if (isJudge) endpoints.setDefaultJudge(input.id);
        if (isJudge === false && endpoints.judge()?.id === input.id) endpoints.setDefaultJudge(null);
        audit(platform, caller, `Saved the model ${input.id}`);
        return viewOf(platform, requireEndpoint(platform, input.id));
      }),
    ),

    handle(contracts.removeEndpoint, ({ platform, caller, params }) =>
      platform.store.write(() => {
        platform.models.endpoints.remove(requireEndpoint(platform, params.id).id);
        audit(platform, caller, `Removed the model ${params.id}`);
      }),
    ),

    handle(contracts.setDefaultJudge, ({ platform, caller, params }) =>
      platform.store.write(() => {
        platform.models.endpoints.setDefaultJudge(requireEndpoint(platform, params.id).id);
        audit(platform, caller, `Made ${params.id} the default judge`);
      }),
    ),

    handle(contracts.testEndpoint, ({ platform: { models: gateway }, body }) =>
      tryEndpoint(gateway, gateway.endpoints.draft(body)),
    ),

    handle(contracts.discoverModels, async ({ platform: { models: gateway }, body }) => ({
      names: await servedModels(gateway, gateway.endpoints.draft(body)),
    })),
  ],
};
