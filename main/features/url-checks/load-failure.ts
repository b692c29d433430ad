const NET_ERROR = /net::ERR_(\w+)/;

const CAUSES: Record<string, string> = {
  ABORTED: 'The request was cancelled',
  CONNECTION_CLOSED: 'The connection was cut',
  CONNECTION_RESET: 'The connection was cut',
  EMPTY_RESPONSE: 'The server sent nothing',
  HTTP_RESPONSE_CODE_FAILURE: 'The server answered with an error and no page',
  TOO_MANY_REDIRECTS: 'It redirects in a circle',
};

/** Chromium's name for a failed load, in words. Any other text is left as it is. */
export function causeInWords(failure: string): string {
  const [, code] = NET_ERROR.exec(failure) ?? [];
  if (!code) return failure;
  if (code.startsWith('CERT_')) return 'Its certificate is not trusted';
  return CAUSES[code] ?? `The browser gave up (${code.replaceAll('_', ' ').toLowerCase()})`;
}
