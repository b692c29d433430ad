import { messageOf, Refusal } from './errors.ts';

/** The names on screen, where they are not the API's name written out. An empty one is left unsaid. */
const NAMES = new Map(
  Object.entries({
    a: 'baseline',
    b: 'candidate',
    apiKey: 'API key',
    baseUrl: 'base URL',
    budget_micros: 'budget',
    check: '',
    clientId: 'client ID',
    criteria: 'criterion',
    externalId: 'case id',
    provider: '',
    schedule: '',
    timeoutSeconds: 'timeout',
    url: 'URL',
  }),
);

const LEADING_PATH = /^[a-z]\w*(\[\d+\]|\.[^\s.[]+)*(?= )/;
const STEP = /([^.[]+)(?:\[(\d+)\])?/g;

const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** `cases[2].max_tokens` as a person would say it: "Case 3: max tokens". */
export function fieldInWords(path: string): string {
  const steps = [...path.matchAll(STEP)].map(([, name = '', index]) => {
    const words = NAMES.get(name) ?? name.replace(/_|(?<=[a-z])(?=[A-Z])/g, ' ').toLowerCase();
    return index === undefined ? words : `${words.replace(/s$/, '')} ${Number(index) + 1}`;
  });
  return capitalised(steps.filter(Boolean).join(': ') || path);
}

/** What to show a person. A refusal names fields by their paths in the API, which no page shows. */
export function inPlainWords(error: unknown): string {
  const message = messageOf(error);
  if (!(error instanceof Refusal) || error.details.field === undefined) return message;
  return message
    .split('; ')
    .map((problem) => problem.replace(LEADING_PATH, fieldInWords).replace(/\.?$/, '.'))
    .join(' ');
}
