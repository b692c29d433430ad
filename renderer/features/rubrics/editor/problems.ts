import type { VersionView } from '#shared/contracts/rubrics/rubrics.ts';
import { LIMITS } from '#shared/limits.ts';
import { changesBetween, type VersionContent } from '#shared/rules/changes.ts';
import { ruleKey } from '#shared/rules/trace.ts';
import { contentOf, draftOf } from './draft.ts';

export function rulesProblem(texts: string[]): string | undefined {
  if (texts.length > LIMITS.rules) {
    return `There are ${texts.length} rules, and a rubric holds at most ${LIMITS.rules}.`;
  }
  const keys = texts.map(ruleKey);
  for (const [index, text] of texts.entries()) {
    if (text.length > LIMITS.ruleLength)
      return `Rule ${index + 1} has more than ${LIMITS.ruleLength} characters.`;
    const first = keys.indexOf(keys[index]!);
    if (first < index) return `Rule ${index + 1} repeats rule ${first + 1}.`;
  }
  return undefined;
}

/** Says so if the draft is only a copy of one of these versions. */
export function unchangedProblem(
  content: VersionContent,
  versions: (VersionView | undefined)[],
): string | undefined {
  const same = versions.find(
    (version) => version && changesBetween(contentOf(draftOf(version)), content).length === 0,
  );
  if (!same) return undefined;
  const advice = same.current ? '' : ' To go back to it, choose Make current on its page.';
  return `Nothing differs from version ${same.version}, so there is no new version to save.${advice}`;
}
