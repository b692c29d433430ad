import { handle } from '#platform/http/route.ts';
import type { Endpoint } from '#platform/models/index.ts';
import type { Platform } from '#platform/platform.ts';
import { getServedModel, type ListedModel, listServedModels } from '#shared/contracts/suites/chat.ts';
import { found } from '#shared/errors.ts';
import { evaluationModels, isEvaluationModel } from '#features/questions/index.ts';
import { suitesOf } from './records.ts';
import { routeModelOf } from './standing.ts';

function listed(
  id: string,
  modality: ListedModel['roar_modalities'][number],
  endpoint?: Endpoint,
): ListedModel {
  const pricing = endpoint && { input: endpoint.inputCost, output: endpoint.outputCost };
  return { id, object: 'model', created: 0, owned_by: 'assay', roar_modalities: [modality], pricing };
}

function servedModels({ store, models }: Platform, projectId: number): ListedModel[] {
  return [
    ...models.endpoints
      .list()
      .filter(({ id }) => !isEvaluationModel(models, id))
      .map((endpoint) => listed(endpoint.id, 'text', endpoint)),
    ...suitesOf(store, projectId).map((suite) => listed(routeModelOf(suite), 'text')),
    ...Array.from(evaluationModels(models), ([id, endpoint]) => listed(id, 'evaluation', endpoint)),
  ];
}

export const servedModelRoutes = [
  handle(listServedModels, ({ platform, caller }) => ({
    object: 'list' as const,
    data: servedModels(platform, caller.projectId),
  })),

  handle(getServedModel, ({ platform, caller, params }) =>
    found(
      servedModels(platform, caller.projectId).find(({ id }) => id === params.id),
      `model ${params.id}`,
    ),
  ),
];
