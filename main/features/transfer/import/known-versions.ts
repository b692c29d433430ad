import { hash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { Store } from '#platform/store/store.ts';
import {
  eachVersion,
  requireVersion,
  type Rubric,
  type Rule,
  type Version,
} from '#features/rubrics/index.ts';
import type { ExportedRubric } from '../read/exported-schema.ts';

export type ExportedVersion = ExportedRubric['versions'][number];

export function rulesOf({ rules, checks }: ExportedVersion): Rule[] {
  return rules.map((text) => {
    const bound = checks?.find(({ rule }) => rule === text);
    if (!bound) return { text };
    const { rule: _rule, ...check } = bound;
    return { text, check };
  });
}

const wordingOf = (instructions: string, rules: string[]): string =>
  hash('sha256', JSON.stringify([instructions, rules]));

function judgesAlike(here: Version, there: ExportedVersion): boolean {
  const checksOf = (rules: Rule[]): unknown[] => rules.map(({ check }) => check);
  return (
    here.model === (there.model || null) && isDeepStrictEqual(checksOf(here.rules), checksOf(rulesOf(there)))
  );
}

/**
 * Gives a way to find the number of the version, among a rubric's first `count`, that says the same
 * as an exported one. Of several, it takes the one with the same number, or else the newest.
 */
export async function knownVersions(
  store: Store,
  rubric: Rubric,
  count: number,
): Promise<(there: ExportedVersion) => number | undefined> {
  const byWording = new Map<string, number[]>();
  for await (const { version, instructions, rules } of eachVersion(store, rubric, count + 1)) {
    const wording = wordingOf(
      instructions,
      rules.map(({ text }) => text),
    );
    if (!byWording.has(wording)) byWording.set(wording, []);
    byWording.get(wording)!.push(version);
  }
  return (there) => {
    const alike = byWording.get(wordingOf(there.instructions, there.rules)) ?? [];
    return (alike.includes(there.version) ? [there.version, ...alike] : alike).find((version) =>
      judgesAlike(requireVersion(store, rubric, version), there),
    );
  };
}
