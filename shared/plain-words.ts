import { messageOf, Refusal } from './errors.ts';

/** The names on screen, where they are not the API's name written out. An empty one is left unsaid. */
const NAMES = new Map(
  Object.entries({
    a: 'baseline',
    apiKey: 'API key',
    b: 'candidate',
    baseUrl: 'base URL',
    budget_micros: 'budget',
    cacheReadCost: 'cache read price',
    cacheWriteCost: 'cache write price',
    check: '',
    clientId: 'client ID',
    concurrency: 'calls at once',
    contextTokens: 'context window',
    costRate: '',
    dataset: 'set',
    everyMinutes: 'minutes between runs',
    externalId: 'case id',
    fields: 'the list',
    inputCost: 'input price',
    k: 'draws of each record',
    maxOutputTokens: 'most output tokens',
    messages: 'turns',
    modelBackend: '',
    outputCost: 'output price',
    provider: '',
    q: 'the search',
    requestsPerSecond: 'requests a second',
    schedule: '',
    timeoutSeconds: 'time limit',
    url: 'URL',
    where: 'the filter',
  }),
);

/** A semicolon outside quotes, which hold the user's own text. */
const BETWEEN_PROBLEMS = /; (?=[^"]*(?:"[^"]*"[^"]*)*$)/;
const LEADING_PATH = /^[a-z]\w*(\[\d+\]|\.[^\s.[]+)*(?= )/;
const STEP = /([^.[]+)(?:\[(\d+)\])?/g;

const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
const singular = (words: string): string => (words === 'criteria' ? 'criterion' : words.replace(/s$/, ''));

/** `cases[2].max_tokens` as a person would say it: "Case 3: max tokens". */
export function fieldInWords(path: string): string {
  const steps = [...path.matchAll(STEP)].map(([, name = '', index]) => {
    const words = NAMES.get(name) ?? name.replace(/_|(?<=[a-z])(?=[A-Z])/g, ' ').toLowerCase();
    return index === undefined ? words : `${singular(words)} ${Number(index) + 1}`;
  });
  return capitalised(steps.filter(Boolean).join(': ') || path.split('.').at(-1)!);
}

/** The engine's own errors, whose messages speak of Assay's code and never of what the user did. */
function isProgramFault(error: unknown): boolean {
  return error instanceof TypeError || error instanceof RangeError || error instanceof ReferenceError;
}

/** What to show a person. A refusal names fields by their paths in the API, which no page shows. */
export function inPlainWords(error: unknown): string {
  if (isProgramFault(error)) return 'Assay hit an internal error. Reload the page and try again.';
  const message = messageOf(error);
  if (!(error instanceof Refusal) || error.details.field === undefined) return message;
  return message
    .split(BETWEEN_PROBLEMS)
    .map((problem) => problem.replace(LEADING_PATH, fieldInWords).replace(/\.?$/, '.'))
    .join(' ');
}
