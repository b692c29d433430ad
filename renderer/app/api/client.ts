import { PAGE_SECRET_HEADER, PAGE_SECRET_QUERY } from '#shared/contracts/access/page-secret.ts';
import {
  type Contract,
  type Given,
  type Parsed,
  pathOf,
  PROJECT_HEADER,
  PROJECT_QUERY,
} from '#shared/contracts/route.ts';
import { parseJson, stringifyJson } from '#shared/json/text.ts';
import { createValue } from '../value.ts';
import { keepPageSecret, pageSecret } from './page-secret.ts';
import { currentProjectId } from './project.ts';
import { ApiError, errorOfResponse } from './refusal.ts';

export { ApiError };

export interface Input<Route> {
  params?: Given<Route, 'params'>;
  query?: Given<Route, 'query'>;
  body?: Route extends { upload: true } ? Blob : Given<Route, 'body'>;
  /** Another project than the open one. */
  projectId?: number | null;
}

export type Answer<Route> = Parsed<Route, 'response'>;

type Sending = Pick<RequestInit, 'signal' | 'keepalive'>;

/** Counts the answers that said nobody is signed in. */
export const signInRefusals = createValue(0);

/** Calls a route and returns its raw response, for files and streams. Throws an ApiError on a refusal. */
export async function send<Route extends Contract>(
  route: Route,
  { params, query, body, projectId = currentProjectId(), ...sending }: Input<Route> & Sending = {},
): Promise<Response> {
  const headers = new Headers();
  if (projectId !== null) headers.set(PROJECT_HEADER, String(projectId));
  const secret = pageSecret();
  if (secret) headers.set(PAGE_SECRET_HEADER, secret);
  const request: RequestInit = { ...sending, method: route.method, headers };
  if (body !== undefined) {
    headers.set('content-type', route.upload ? 'application/octet-stream' : 'application/json');
    request.body = route.upload ? (body as Blob) : stringifyJson(body, route.verbatim);
  }
  const response = await fetch(
    pathOf(route, params as object | undefined, query as object | undefined),
    request,
  ).catch((error: unknown) => {
    throw sending.signal?.aborted
      ? error
      : new ApiError(0, 'Assay cannot be reached. Check that it is running.', { code: 'unreachable' });
  });
  const newSecret = response.headers.get(PAGE_SECRET_HEADER);
  if (newSecret) keepPageSecret(newSecret);
  if (response.ok) return response;
  if (response.status === 401 && route.access !== 'anyone') signInRefusals.set(signInRefusals.get() + 1);
  throw await errorOfResponse(response);
}

export async function call<Route extends Contract>(
  route: Route,
  input?: Input<Route> & Sending,
): Promise<Answer<Route>> {
  const text = await (await send(route, input)).text();
  if (!route.response || !text) return undefined as Answer<Route>;
  return (route.verbatim ? parseJson(text, route.verbatim) : JSON.parse(text)) as Answer<Route>;
}

/** A route's address for a link, a download or a media element, none of which can send a header. */
export function urlOf<Route extends Contract>(
  route: Route,
  { params, query, projectId = currentProjectId() }: Input<Route> = {},
): string {
  return pathOf(route, params as object | undefined, {
    ...(query as object | undefined),
    [PROJECT_QUERY]: projectId,
    [PAGE_SECRET_QUERY]: pageSecret(),
  });
}
