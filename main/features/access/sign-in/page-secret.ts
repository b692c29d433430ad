import type { FastifyReply, FastifyRequest } from 'fastify';
import { randomToken, sha256 } from '#platform/secrets.ts';
import { PAGE_SECRET_HEADER, PAGE_SECRET_QUERY } from '#shared/contracts/access/page-secret.ts';

/**
 * The secret for a new sign-in. A program gets none, since no other server is sent its cookie.
 * Browsers always send this header to loopback and over HTTPS, and no page can stop them.
 */
export function newPageSecret({ headers }: FastifyRequest): string | null {
  return headers['sec-fetch-site'] ? randomToken() : null;
}

export function hasPageSecret({ headers, query }: FastifyRequest, hash: string | null): boolean {
  if (hash === null) return true;
  const given = headers[PAGE_SECRET_HEADER] ?? (query as Record<string, unknown>)[PAGE_SECRET_QUERY];
  return typeof given === 'string' && sha256(given) === hash;
}

/** Leads into the app. A page cannot read a redirect's headers, so a new secret goes in the fragment. */
export function redirectToApp(reply: FastifyReply): FastifyReply {
  const secret = reply.getHeader(PAGE_SECRET_HEADER);
  const fragment = typeof secret === 'string' ? `#${PAGE_SECRET_QUERY}=${secret}` : '';
  return reply.redirect(`/${fragment}`, 303);
}
