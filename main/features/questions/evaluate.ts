import { handle } from '#platform/http/route.ts';
import { identityOf } from '#platform/models/index.ts';
import { sha256 } from '#platform/secrets.ts';
import { membersOf } from '#shared/checks/json-path.ts';
import { CACHE_HEADER, evaluate, type Evaluation } from '#shared/contracts/questions/questions.ts';
import { jsonTextOf } from '#shared/json/text.ts';
import { ask } from './ask.ts';
import { cacheOf, cacheWindow } from './cache.ts';
import { requireEvaluationModel } from './evaluation-models.ts';
import { materialOf } from './material.ts';
import { readQuestions, wordsOf } from './question.ts';
import { logging, settingsOf } from './request-log.ts';
import { callerLeft, sourceOf } from './request.ts';

export const evaluateRoute = handle(evaluate, ({ platform, caller, body, request, reply }) => {
  const { store, models } = platform;
  const source = sourceOf(request);
  const call = { ...caller, kind: 'evaluate', requested: body.model, source } as const;
  return logging(platform, call, async (outcome) => {
    const endpoint = requireEvaluationModel(models, body.model);
    const seconds = cacheWindow(
      request.headers[CACHE_HEADER],
      settingsOf(store, caller.projectId).cacheSeconds,
    );
    const fields = new Map(membersOf(source));
    const state = wordsOf(fields.get('state'));
    const questions = readQuestions(fields.get('questions')!);

    const signal = callerLeft(reply);
    // Loaded before the cache is asked, since the file at an address may have changed.
    const content = await materialOf(platform, caller.projectId, state, body.images ?? [], signal);

    const key =
      seconds > 0 && sha256(JSON.stringify([caller.projectId, identityOf(endpoint), content, questions]));
    const known = key ? cacheOf(store).get(key, seconds) : undefined;
    const answers = known ?? (await ask(models, { endpoint, questions, content, signal, outcome }));
    if (key && !known) cacheOf(store).set(key, answers, seconds);

    const { inputTokens = 0, outputTokens = 0 } = outcome.paid?.usage ?? {};
    const evaluation: Evaluation = {
      answers: Object.fromEntries(questions.map(({ name }, index) => [name, answers[index]!])),
      usage: { inputTokens, outputTokens },
      model: endpoint.id,
      costMicros: outcome.paid ? outcome.paid.costMicros : 0,
      cached: known !== undefined,
    };
    const response = jsonTextOf(evaluation);
    Object.assign(outcome, { model: endpoint.id, cached: evaluation.cached, response });
    return response;
  });
});
