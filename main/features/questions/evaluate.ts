import { handle } from '#platform/http/route.ts';
import { type Content, identityOf } from '#platform/models/index.ts';
import { sha256 } from '#platform/secrets.ts';
import { membersOf } from '#shared/checks/json-path.ts';
import { CACHE_HEADER, evaluate, type Evaluation } from '#shared/contracts/questions/questions.ts';
import type { Part } from '#shared/domain/parts.ts';
import { jsonTextOf } from '#shared/json/text.ts';
import { messageContent } from '#features/judge/index.ts';
import { ask } from './ask.ts';
import { cacheOf, cacheWindow } from './cache.ts';
import { requireEvaluationModel } from './evaluation-models.ts';
import { type LoadedImage, loadImages } from './images.ts';
import { readQuestions, wordsOf } from './question.ts';
import { logging, settingsOf } from './request-log.ts';
import { callerLeft, sourceOf } from './request.ts';

function materialOf(state: string, images: LoadedImage[]): Promise<Content[]> {
  const parts: Part[] = images.map(({ role }, index) => ({ type: 'image', role, url: String(index) }));
  return messageContent(
    [{ type: 'text', role: 'state', text: state }, ...parts],
    (index) => images[Number(index)]!,
  );
}

export const evaluateRoute = handle(evaluate, ({ platform, caller, body, request, reply }) => {
  const { store, models } = platform;
  const source = sourceOf(request);
  return logging(
    platform,
    { ...caller, kind: 'evaluate', requested: body.model, source },
    async (outcome) => {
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
      const content = await materialOf(
        state,
        await loadImages(platform, caller.projectId, body.images ?? [], signal),
      );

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
    },
  );
});
