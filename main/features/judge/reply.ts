import * as z from 'zod';
import { verdict, type Verdict } from '#shared/contracts/values.ts';
import { messageOf, Refusal } from '#shared/errors.ts';
import { parseJson, valueEnd } from '#shared/json/text.ts';
import { validate } from '#shared/validate.ts';
import { closedObject } from './schema.ts';

export interface Ruling {
  reasons: string[];
  /** Numbered from 1. */
  brokenRules: number[];
  verdict: Verdict;
}

const EXCERPT_LENGTH = 200;
const REASON_LENGTH = 400;
const THINKING = /^<think>.*?<\/think>/s;
const FENCED = /^```(?:json)?(.*)```$/is;

const ruling = z
  .object({ reasons: z.array(z.string()), brokenRules: z.array(z.int()), verdict })
  .catchall(z.union([z.string(), z.number(), z.boolean(), z.null()]));

/** The reply's JSON Schema. Reasons come first, so that the model thinks before it decides. */
export function rulingSchema(ruleNumbers: readonly number[]): object {
  const { length } = ruleNumbers;
  return closedObject({
    reasons: { type: 'array', maxItems: length + 1, items: { type: 'string', maxLength: REASON_LENGTH } },
    brokenRules: {
      type: 'array',
      maxItems: length,
      items: { type: 'integer', ...(length > 0 && { enum: ruleNumbers }) },
    },
    verdict: { type: 'string', enum: verdict.options },
  });
}

function countMembers(objectText: string): number {
  if (/^\{\s*\}$/.test(objectText)) return 0;
  let members = 0;
  for (let at = 0; at < objectText.length - 1; at = valueEnd(objectText, at + 1)) members++;
  return members;
}

/** Reads a reply that is one JSON object and nothing else, but for a code fence or thinking before it. */
export function readObject<Schema extends z.ZodType<object>>(
  reply: string,
  schema: Schema,
): z.output<Schema> {
  const answer = reply.trim().replace(THINKING, '').trim();
  const text = (FENCED.exec(answer)?.[1] ?? answer).trim();
  const unreadable = (problem: string): Refusal =>
    new Refusal(
      502,
      `The judge's reply could not be read: ${problem}. It began ${JSON.stringify(answer.slice(0, EXCERPT_LENGTH))}`,
    );
  try {
    const parsed = parseJson(text);
    const value = validate(schema, parsed, 'it');
    // A parser would quietly keep the last of two verdicts.
    if (countMembers(text) > Object.keys(parsed as object).length) throw new Error('it repeats a field');
    return value;
  } catch (error) {
    throw unreadable(error instanceof SyntaxError ? 'it is not one JSON object' : messageOf(error));
  }
}

export function readRuling(reply: string, ruleNumbers: readonly number[]): Ruling {
  const { reasons, brokenRules, verdict } = readObject(reply, ruling);
  const unknown = brokenRules.find((number) => !ruleNumbers.includes(number));
  if (unknown !== undefined)
    throw new Refusal(502, `The judge cited rule ${unknown}, which it was not given`);
  return { reasons, brokenRules, verdict };
}

/** Joins what the checks and the model found. Any broken rule makes a fail. */
export function combine(rulings: readonly Ruling[]): Ruling {
  const brokenRules = [...new Set(rulings.flatMap((each) => each.brokenRules))].sort((a, b) => a - b);
  const fails = brokenRules.length > 0 || rulings.some((each) => each.verdict === 'fail');
  return { reasons: rulings.flatMap((each) => each.reasons), brokenRules, verdict: fails ? 'fail' : 'pass' };
}
