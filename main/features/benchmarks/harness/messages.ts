import { fieldInWords } from '#shared/plain-words.ts';

/** All that an errored run can say. None quotes the endpoint, so each is safe to log. */
export const MESSAGES = {
  auth: 'Authentication to the model endpoint failed. Check apiKey, and that its account has credit.',
  unreachable:
    'The model endpoint was unreachable. Check baseUrl and modelName, that the server is up, and that Assay is not working offline.',
  smallContext: 'The declared context window is below the 128,000-token minimum. Raise contextWindow.',
  capacity:
    'The model endpoint could not hold the readiness probe in its context window. Check contextWindow and maxOutputTokens.',
  noTools:
    'The model endpoint did not honor tool-calling on the readiness probe. Check that it supports tools, and the effort and maxOutputTokens that you declared.',
  badOutput:
    "The model endpoint's responses could not be used (unparseable output). Check provider and baseUrl.",
  tooManyErrors: 'Too many reviews errored for the score to be trusted (see errorRate).',
  tooManyOverflows:
    'Too many reviews exceeded the context window for the score to be trusted (see errorRate). Shorten systemPrompt, lower maxOutputTokens or declare a larger contextWindow.',
  internal: 'An internal error occurred. Start the run again.',
  judge:
    'An internal error occurred: the validation judge could not be used. Test it under Settings → Models, and start the run again.',
  interrupted:
    'An internal error occurred: the run cannot resume, since Assay was upgraded or restored meanwhile. Start it again.',
  cancelled: 'The run was cancelled.',
} as const;

export type RunFault = keyof typeof MESSAGES;

const API_NAME = /\b[a-z]+[A-Z]\w+/g;

/** A message for a page, where fields do not go by their names in the API. */
export function forPeople(message: string): string {
  return message.replace(API_NAME, (name) =>
    fieldInWords(name).replace(/^[A-Z][a-z]/, (start) => start.toLowerCase()),
  );
}
