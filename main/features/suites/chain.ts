import type { Endpoint } from '#platform/models/index.ts';
import type { Platform } from '#platform/platform.ts';
import { ROUTE_CHAIN_LENGTH } from '#shared/contracts/suites/suites.ts';
import { Refusal } from '#shared/errors.ts';
import { isEvaluationModel } from '#features/questions/index.ts';
import { findSuite } from './records.ts';
import { passingModels, suiteIdIn } from './standing.ts';

/** The endpoints that a chat call's `model` stands for, in the order to try them. */
export function chainFor(platform: Platform, projectId: number, model: string): Endpoint[] {
  const refusal = (status: number, code: string, problem: string): Refusal =>
    new Refusal(status, `model ${model} ${problem}`, { field: 'model', code });
  if (isEvaluationModel(platform.models, model))
    throw refusal(400, 'wrong_model_kind', 'is an evaluation model. Send it to /v1/evaluate');
  const suite = findSuite(platform.store, projectId, suiteIdIn(model) ?? '');
  if (!suite) {
    const endpoint = platform.models.endpoints.find(model);
    if (!endpoint) throw refusal(404, 'model_not_found', 'was not found');
    return [endpoint];
  }
  const chain = passingModels(platform, suite).slice(0, ROUTE_CHAIN_LENGTH);
  if (chain.length > 0) return chain;
  throw refusal(
    400,
    'no_passing_model',
    `has no passing model at revision ${suite.revision} of its suite. Run the suite, add a model or lower its threshold`,
  );
}
