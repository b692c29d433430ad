import type { SuiteCase } from '../contracts/suites/suites.ts';

export function titleOf({ name, prompt, messages }: SuiteCase): string {
  return name || prompt || (messages?.findLast(({ role }) => role === 'user')?.content ?? '');
}

/** What the model is asked, as text for people. */
export function transcriptOf({ system, prompt, messages }: SuiteCase): string {
  if (prompt && !system) return prompt;
  const turns = [{ role: 'system', content: system }, { role: 'user', content: prompt }, ...(messages ?? [])];
  return turns
    .filter(({ content }) => content)
    .map(({ role, content }) => `${role}: ${content}`)
    .join('\n\n');
}
