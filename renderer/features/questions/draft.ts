import type { TypedQuestion } from '#shared/contracts/questions/questions.ts';
import { toJsonText } from '#shared/json/text.ts';

export interface DraftQuestion {
  name: string;
  type: TypedQuestion['type'];
  instructions: string;
  /** One option or rung on each line. A choice's option may be followed by a colon, a space and its meaning. */
  lines: string;
}

export interface DraftImage {
  name: string;
  /** The media: URL of its upload. */
  url: string;
}

export interface Draft {
  state: string;
  images: DraftImage[];
  questions: DraftQuestion[];
}

export const EXAMPLE: Draft = {
  state:
    'Customer: The lamp arrived with a cracked shade.\nAgent: Sorry about that. A new shade ships today, and you can keep the old one.',
  images: [],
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
};

function itemsOf({ lines }: DraftQuestion): string[] {
  return lines
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
}

/** Only a colon before a space ends a name, so that a time or a URL can be one. */
function optionOf(item: string): [name: string, meaning: string | null] {
  const [name = '', meaning] = item.split(/\s*:(?:\s+(.*)|$)/);
  return [name, meaning || null];
}

export function toQuestion(draft: DraftQuestion): TypedQuestion {
  const { type, instructions } = draft;
  if (type === 'boolean') return { type, instructions };
  if (type === 'score') return { type, instructions, criteria: itemsOf(draft) };
  return { type, instructions, criteria: Object.fromEntries(itemsOf(draft).map(optionOf)) };
}

const firstRepeat = (names: string[]): string | undefined =>
  names.find((name, index) => names.indexOf(name) !== index);

/** Names become the keys of an object, where a repeat would replace the first without a word. */
export function repeatIn(questions: DraftQuestion[]): string | undefined {
  const question = firstRepeat(questions.map(({ name }) => name));
  if (question !== undefined) return `Two questions are named “${question}”.`;
  for (const choice of questions.filter(({ type }) => type === 'choice')) {
    const option = firstRepeat(itemsOf(choice).map((item) => optionOf(item)[0]));
    if (option !== undefined) return `Two options of ${choice.name} are named “${option}”.`;
  }
  return undefined;
}

/** The state as JSON text: itself if it is an object or an array, and a string otherwise. */
export function stateText(state: string): string {
  try {
    return /^\s*[[{]/.test(state) ? toJsonText(state) : JSON.stringify(state);
  } catch {
    return JSON.stringify(state);
  }
}
