import { createValue } from '#renderer/app/index.ts';
import type { TypedQuestion } from '#shared/contracts/questions/questions.ts';
import { toJsonText } from '#shared/json/text.ts';

export interface DraftQuestion {
  name: string;
  type: TypedQuestion['type'];
  instructions: string;
  /** One option or rung on each line. A choice's option may be followed by a colon and its meaning. */
  lines: string;
}

export const playgroundDraft = createValue<{ state: string; questions: DraftQuestion[] }>({
  state:
    'Customer: The lamp arrived with a cracked shade.\nAgent: Sorry about that. A new shade ships today, and you can keep the old one.',
  questions: [
    { name: 'solved', type: 'boolean', instructions: 'Did the agent solve the problem?', lines: '' },
    {
      name: 'subject',
      type: 'choice',
      instructions: 'What is it about?',
      lines: 'damage: Broken or faulty goods\npayment: Charges and refunds\nother',
    },
    { name: 'warmth', type: 'score', instructions: 'How warm is the agent?', lines: 'cold\nplain\nwarm' },
  ],
});

export function toQuestion({ type, instructions, lines }: DraftQuestion): TypedQuestion {
  const items = lines
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
  if (type === 'boolean') return { type, instructions };
  if (type === 'score') return { type, instructions, criteria: items };
  const options = items
    .map((item) => item.split(/\s*:\s*(.*)/))
    .map(([name, meaning]) => [name, meaning || null]);
  return { type, instructions, criteria: Object.fromEntries(options) };
}

/** The state as JSON text: itself if it is an object or an array, and a string otherwise. */
export function stateText(state: string): string {
  try {
    return /^\s*[[{]/.test(state) ? toJsonText(state) : JSON.stringify(state);
  } catch {
    return JSON.stringify(state);
  }
}
