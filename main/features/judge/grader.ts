import { type Endpoint, type ModelGateway, NO_JUDGE } from '#platform/models/index.ts';
import { Refusal } from '#shared/errors.ts';
import type { Version } from '#features/rubrics/index.ts';
import type { NumberedRule } from './prompt.ts';

/** The rules that a model has to decide, under their own numbers. */
export function unboundRules(version: Version): NumberedRule[] {
  return version.rules.flatMap((rule, index) => (rule.check ? [] : [{ number: index + 1, text: rule.text }]));
}

/** A version with no rules at all is judged by its instructions. */
export function needsModel(version: Version): boolean {
  return version.rules.length === 0 || unboundRules(version).length > 0;
}

export interface Choice {
  endpoint: Endpoint | undefined;
  /** Set when the version needs a model and there is none. */
  noJudge: string | null;
}

/** Picks the version's judge, or else the one that was asked for by its id. */
export function chooseJudge(models: ModelGateway, version: Version, asked?: string | null): Choice {
  if (!needsModel(version)) return { endpoint: undefined, noJudge: null };
  const endpoint = models.endpoints.judge(asked ?? version.model);
  if (asked && endpoint?.id !== asked && endpoint?.model !== asked) {
    throw new Refusal(404, `model "${asked}" is not among the endpoints under Settings → Models`, {
      field: 'model',
    });
  }
  return { endpoint, noJudge: endpoint ? null : NO_JUDGE };
}
