import { jsonAt, membersOf } from '#shared/checks/json-path.ts';
import type { TypedQuestion } from '#shared/contracts/questions/questions.ts';
import type { JsonText } from '#shared/json/text.ts';

const LETTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ';

export interface Option {
  /** Its key in the answer. */
  name: string;
  /** What the model writes to pick it: one token, so that one position holds every option's chance. */
  label: string;
  meaning: string;
}

/** Any of the three types of question, as a pick among options. */
export interface Question {
  name: string;
  type: TypedQuestion['type'];
  instructions: string;
  options: Option[];
}

/** A string as itself, and an object as the JSON that was sent. */
export function wordsOf(json: JsonText | undefined): string {
  if (json === undefined || json === 'null') return '';
  return json.startsWith('"') ? (JSON.parse(json) as string) : json;
}

export function booleanQuestion(name: string, instructions: string, ifTrue = '', ifFalse = ''): Question {
  const options = [
    { name: 'true', label: 'yes', meaning: ifTrue || 'True' },
    { name: 'false', label: 'no', meaning: ifFalse || 'False' },
  ];
  return { name, type: 'boolean', instructions, options };
}

/** Reads the `questions` of a request that has been validated. */
export function readQuestions(json: JsonText): Question[] {
  return Array.from(new Map(membersOf(json)), ([name, question]) => {
    const at = (...path: string[]): string => wordsOf(jsonAt(question, path));
    const type = at('type') as Question['type'];
    if (type === 'boolean')
      return booleanQuestion(name, at('instructions'), at('criteria', 'true'), at('criteria', 'false'));

    const criteria = [...new Map(membersOf(at('criteria') as JsonText))];
    const options = criteria.map(([key, value], index): Option => {
      const label = criteria.length <= LETTERS.length ? LETTERS.charAt(index) : String(index + 1);
      const words = wordsOf(value);
      return type === 'score'
        ? { name: words, label, meaning: words }
        : { name: key, label, meaning: words ? `${key}: ${words}` : key };
    });
    return { name, type, instructions: at('instructions'), options };
  });
}
