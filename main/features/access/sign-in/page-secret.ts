import type { FastifyReply, FastifyRequest } from 'fastify';
import { sha256 } from '#platform/secrets.ts';
import { PAGE_SECRET_HEADER, PAGE_SECRET_QUERY } from '#shared/contracts/access/page-secret.ts';
import { Refusal } from '#shared/errors.ts';

/** Browsers always send this header to loopback and over HTTPS, and no page can stop them. */
export function isBrowser({ headers }: FastifyRequest): boolean {
  return headers['sec-fetch-site'] !== undefined;
}

/** Another port sees only the token, and the database holds only the salt. */
export function pageSecretOf({ token, pageSalt }: { token: string; pageSalt: string | null }): string | null {
  return pageSalt && sha256(pageSalt + token);
}

export function requirePageSecret({ headers, query }: FastifyRequest, secret: string | null): void {
  const given = headers[PAGE_SECRET_HEADER] ?? (query as Record<string, unknown>)[PAGE_SECRET_QUERY];
  // Comparing hashes keeps the time taken from telling how much was right.
  if (secret === null || (typeof given === 'string' && sha256(given) === sha256(secret))) return;
  throw new Refusal(
    401,
    "You are not signed in: a browser's cookie works only from Assay's own pages. A program needs an API key, or must follow a sign-in link itself.",
    { code: 'not_signed_in' },
  );
}

/** Leads into the app. A page cannot read a redirect's headers, so a new secret goes in the fragment. */
export function redirectToApp(reply: FastifyReply): FastifyReply {
  const secret = reply.getHeader(PAGE_SECRET_HEADER);
  const fragment = typeof secret === 'string' ? `#${PAGE_SECRET_QUERY}=${secret}` : '';
  return reply.redirect(`/${fragment}`, 303);
}
