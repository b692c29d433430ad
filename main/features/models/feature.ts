import { recordAudit } from '#features/access/index.ts';
import type { Feature } from '#platform/feature.ts';
import { type Caller, handle } from '#platform/http/route.ts';
import type { Endpoint } from '#platform/models/index.ts';
import type { Platform } from '#platform/platform.ts';
import type { Tx } from '#platform/store/tx.ts';
import * as contracts from '#shared/contracts/models/models.ts';
import { found, Refusal } from '#shared/errors.ts';
import { endpointSettings } from '#shared/models/endpoint.ts';
import { refuseIfChanged } from '#shared/starting-point.ts';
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

function audit(tx: Tx, caller: Caller, action: string): void {
  recordAudit(tx, { projectId: null, kind: 'settings', actor: caller.name, action });
}

export const models: Feature = {
  routes: [
    handle(contracts.listModels, ({ platform }) => {
      const views = platform.models.endpoints.list().map((endpoint) => viewOf(platform, endpoint));
      // Parsing leaves out what only the owner may see.
      return contracts.listModels.response.parse({ models: views });
    }),

    handle(contracts.listEndpoints, ({ platform }) => ({
      endpoints: platform.models.endpoints.list().map((endpoint) => viewOf(platform, endpoint)),
    })),

    handle(
      contracts.saveEndpoint,
      ({ platform, caller, body: { replace, isJudge, startedFrom, ...input } }) =>
        platform.store.write((tx) => {
          const { endpoints } = platform.models;
          const before = endpoints.find(input.id);
          if (before && !replace) {
            throw new Refusal(409, `id ${input.id} is taken by another model`, { field: 'id' });
          }
          refuseIfChanged(startedFrom, before && viewOf(platform, before), 'This model');
          endpoints.save(tx, input);
          if (isJudge) endpoints.setDefaultJudge(tx, input.id);
          if (isJudge === false && endpoints.judge()?.id === input.id) endpoints.setDefaultJudge(tx, null);
          audit(tx, caller, `Saved the model ${input.id}`);
          return viewOf(platform, requireEndpoint(platform, input.id));
        }),
    ),

    handle(contracts.removeEndpoint, ({ platform, caller, params }) =>
      platform.store.write((tx) => {
        platform.models.endpoints.remove(tx, requireEndpoint(platform, params.id).id);
        audit(tx, caller, `Removed the model ${params.id}`);
      }),
    ),

    handle(contracts.setDefaultJudge, ({ platform, caller, params }) =>
      platform.store.write((tx) => {
        platform.models.endpoints.setDefaultJudge(tx, requireEndpoint(platform, params.id).id);
        audit(tx, caller, `Made ${params.id} the default judge`);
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
