import type { FastifyRequest } from 'fastify';
import type { Authenticate, Caller } from '#platform/http/route.ts';
import type { Platform } from '#platform/platform.ts';
import type { Reader } from '#platform/store/reader.ts';
import {
  type Access,
  type KeyScope,
  PROJECT_HEADER,
  PROJECT_QUERY,
  PROJECT_ROLES,
} from '#shared/contracts/route.ts';
import { found, Refusal } from '#shared/errors.ts';
import { admitKey } from './keys/admit-key.ts';
import { roleIn } from './projects.ts';
import { pageSecretOf, requirePageSecret } from './sign-in/page-secret.ts';
import { findSignIn, type SignIn } from './sign-in/sign-ins.ts';

const BEARER = /^Bearer +(\S+)$/i;

export function createAuthenticator(platform: Platform): Authenticate {
  return (request, { access, scope }) => {
    const token = BEARER.exec(request.headers.authorization ?? '')?.[1];
    if (token && access !== 'anyone') return admitKey(platform, token, scope);
    const signIn = findSignIn(platform, request);
    // Opening a page sends the cookie alone, which reaches only what is open to anyone.
    if (access === 'anyone') return signIn ? personCaller(platform.store, request, signIn) : null;
    if (!signIn) throw notSignedIn(request, scope);
    requirePageSecret(request, pageSecretOf(signIn));
    refuseForgery(request);
    const caller = personCaller(platform.store, request, signIn);
    checkAccess(caller, access);
    return caller;
  };
}

function notSignedIn(request: FastifyRequest, scope: KeyScope | undefined): Refusal {
  if (!scope) return new Refusal(401, 'You are not signed in', { code: 'not_signed_in' });
  const problem = request.headers.authorization ? 'malformed' : 'missing';
  return new Refusal(401, `Authorization is ${problem}. Send "Authorization: Bearer" and an API key.`, {
    code: 'invalid_api_key',
  });
}

/** A change made with a cookie must show where it came from, in a header that no form can forge. */
function refuseForgery({ method, headers }: FastifyRequest): void {
  const onlyReads = method === 'GET' || method === 'HEAD';
  if (onlyReads || headers.origin || headers[PROJECT_HEADER]) return;
  throw new Refusal(403, 'Origin is required to make a change while signed in');
}

function namedProjectId({ headers, query }: FastifyRequest): number | undefined {
  const inQuery = (query as Record<string, unknown> | undefined)?.[PROJECT_QUERY];
  const id = Number(headers[PROJECT_HEADER] ?? inQuery);
  return Number.isInteger(id) ? id : undefined;
}

function personCaller(store: Reader, request: FastifyRequest, { personId, name, isOwner }: SignIn): Caller {
  const person = { personId, keyId: null, name, isOwner: isOwner === 1 };
  const projectId = namedProjectId(request);
  if (projectId !== undefined) {
    const role = roleIn(store, projectId, personId);
    if (role) return { ...person, projectId, role };
  }
  return { ...person, projectId: null, role: null };
}

function checkAccess(caller: Caller, access: Exclude<Access, 'anyone'>): void {
  if (access === 'person') return;
  if (access === 'owner') {
    if (!caller.isOwner) throw new Refusal(403, "Only the workstation's owner may do this");
    return;
  }
  // The same answer whether the project is someone else's or does not exist.
  const role = found(caller.role, 'The project');
  if (PROJECT_ROLES.indexOf(role) < PROJECT_ROLES.indexOf(access)) {
    throw new Refusal(403, `This needs the ${access} role in the project, and yours is ${role}`);
  }
}
