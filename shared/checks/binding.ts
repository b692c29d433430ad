import type { Part, PartOf } from '../domain/parts.ts';
import { type JsonText, toJsonText } from '../json/text.ts';
import { subjectOf } from './describe.ts';
import { compileCheck } from './engine.ts';
import { jsonAt, parsePath } from './json-path.ts';
import type { CheckResult, RuleBinding } from './schema.ts';

type Readable = PartOf<'text' | 'json'>;

/**
 * Readies a rule's check, or refuses it as `compileCheck` does. Every text or JSON part with the
 * role must pass. A case with no such part is an error, and a part that lacks the path fails.
 */
export async function compileBinding(
  binding: RuleBinding,
  field = 'binding',
): Promise<(parts: readonly Part[]) => CheckResult> {
  const { role, path, check } = binding;
  const grade = await compileCheck(check, `${field}.check`);
  const steps = parsePath(path ?? '') ?? [];

  function gradePart(part: Readable): CheckResult {
    if (part.type === 'text' && steps.length === 0) return grade(part.text);
    const json = jsonOf(part);
    const value = json && jsonAt(json, steps);
    if (value === undefined)
      return { outcome: 'fail', reason: json ? 'It is missing' : 'The part is not JSON' };
    if (check.type === 'json_schema') return grade(value);
    if (check.type === 'number' && /^[[{]/.test(value))
      return { outcome: 'fail', reason: 'It is not a number' };
    return grade(value.startsWith('"') ? (JSON.parse(value) as string) : value);
  }

  return (parts) => {
    const results = parts
      .filter(
        (part): part is Readable => part.role === role && (part.type === 'text' || part.type === 'json'),
      )
      .map(gradePart);
    const worst = ['fail', 'error', 'pass'].flatMap((outcome) =>
      results.filter((each) => each.outcome === outcome),
    )[0];
    return worst
      ? { outcome: worst.outcome, reason: `${subjectOf(binding)}: ${worst.reason}` }
      : { outcome: 'error', reason: `The case has no text or JSON part with the role ${role}` };
  };
}

function jsonOf(part: Readable): JsonText | undefined {
  try {
    return part.type === 'json' ? part.data : toJsonText(part.text);
  } catch {
    return undefined;
  }
}
