import type { Verdict } from '#shared/contracts/values.ts';
import type { Capture, Ruling } from '#shared/contracts/url-checks/url-checks.ts';
import type { Part } from '#shared/domain/parts.ts';
import { jsonTextOf } from '#shared/json/text.ts';

export const INSTRUCTIONS =
  'The case is a web page as a real browser showed it: a screenshot, its visible text, and facts from loading it. ' +
  'Each rule is a criterion that the page must meet. A criterion that the case does not show to be met is broken. ' +
  'Give one reason for every rule, met or not, and begin it with the number of the rule and a full stop.';

const NUMBERED = /^\s*(?:rule|criterion)?\s*(\d+)\s*[.:)–—-]\s+/i;

/** A capture as the parts of a case, for the judge and for reviewers alike. */
export function partsOf({ text, ...facts }: Capture, screenshotUrl: string): Part[] {
  return [
    { type: 'image', role: 'screenshot', url: screenshotUrl },
    { type: 'text', role: 'visible_text', text },
    { type: 'json', role: 'loading', data: jsonTextOf(facts) },
  ];
}

/** Gives each criterion its verdict, and the reasons that are clearly about it. */
export function toRulings(
  criteria: readonly string[],
  { reasons, brokenRules, verdict }: { reasons: string[]; brokenRules: number[]; verdict: Verdict },
): { rulings: Ruling[]; remarks: string[] } {
  const numberOf = (reason: string): number =>
    criteria.length === 1 ? 1 : Number(NUMBERED.exec(reason)?.[1]);
  // A fail that cites no rule does not say which criteria were met.
  const unbroken = verdict === 'fail' && brokenRules.length === 0 ? null : 'pass';
  return {
    rulings: criteria.map((criterion, index) => ({
      criterion,
      verdict: brokenRules.includes(index + 1) ? 'fail' : unbroken,
      note:
        reasons
          .filter((reason) => numberOf(reason) === index + 1)
          .map((reason) => reason.replace(NUMBERED, ''))
          .join(' ') || null,
    })),
    remarks: reasons.filter((reason) => criteria[numberOf(reason) - 1] === undefined),
  };
}
