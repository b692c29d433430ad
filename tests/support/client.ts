import { PAGE_SECRET_HEADER } from '#shared/contracts/access/page-secret.ts';

/** Calls a server over real HTTP. A string or bytes body is sent as it is, anything else as JSON. */
export function httpClient(url, headers = {}) {
  async function send(method, path, body?, extraHeaders = {}) {
    const isRaw = body === undefined || typeof body === 'string' || body instanceof Uint8Array;
    const response = await fetch(url + path, {
      method,
      redirect: 'manual',
      headers: {
        ...(body !== undefined && { 'content-type': 'application/json' }),
        ...headers,
        ...extraHeaders,
      },
      body: isRaw ? body : JSON.stringify(body),
    });
    const text = await response.text();
    const isJson = response.headers.get('content-type')?.startsWith('application/json');
    return {
      status: response.status,
      headers: response.headers,
      text,
      body: isJson ? JSON.parse(text) : undefined,
    };
  }
  return {
    headers,
    send,
    get: (path, extraHeaders?) => send('GET', path, undefined, extraHeaders),
    post: (path, body?, extraHeaders?) => send('POST', path, body, extraHeaders),
    put: (path, body?) => send('PUT', path, body),
    patch: (path, body?) => send('PATCH', path, body),
    delete: (path, body?) => send('DELETE', path, body),
  };
}

export const keyClient = (url, key) => httpClient(url, { authorization: `Bearer ${key}` });

const cookieIn = (response) =>
  response.headers
    .getSetCookie()
    .map((cookie) => cookie.split(';')[0])
    .join('; ');

/** Follows a sign-in link as a program, and returns the Cookie header that it earns. */
export async function signInCookie(signInUrl) {
  return cookieIn(await fetch(signInUrl, { redirect: 'manual' }));
}

/** Follows a sign-in link as a browser, and returns the headers that its page would then send. */
export async function signInAsBrowser(signInUrl) {
  const response = await fetch(signInUrl, { redirect: 'manual', headers: { 'sec-fetch-site': 'none' } });
  const secret = response.headers.get('location')!.split('=')[1];
  return { cookie: cookieIn(response), [PAGE_SECRET_HEADER]: secret };
}

export const textCase = (externalId, text = `Reply for ${externalId}`, extra = {}) => ({
  externalId,
  rubric: 'support',
  parts: [{ type: 'text', role: 'reply', text }],
  ...extra,
});

export const SUPPORT_RUBRIC = {
  instructions: 'Judge the reply against the order on file.',
  rules: ['Promise no refund that the order does not qualify for', 'Answer what was asked'],
};

/** The ids of every case that a query lists, page after page. */
export async function listAll(api, query) {
  const ids: string[] = [];
  for (let cursor = ''; cursor !== null;) {
    const { body } = await api.get(`/api/v1/cases?${new URLSearchParams({ limit: '7', cursor, ...query })}`);
    ids.push(...body.cases.map((each) => each.externalId));
    cursor = body.nextCursor;
  }
  return ids;
}
