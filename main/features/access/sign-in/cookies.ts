import type { FastifyReply, FastifyRequest } from 'fastify';
import { ownOrigin } from '#platform/http/origin.ts';
import type { Platform } from '#platform/platform.ts';
import { sha256 } from '#platform/secrets.ts';

/** One of the workstation's cookies, as this request sees it. Its value is not escaped. */
export interface Cookie {
  value: string | undefined;
  set(reply: FastifyReply, value: string, lifetimeMs: number): void;
  clear(reply: FastifyReply): void;
}

export function cookieOf({ folder }: Platform, request: FastifyRequest, purpose: string): Cookie {
  const isSecure = ownOrigin(request).startsWith('https:');
  // Cookies ignore ports, so each data folder that a machine serves needs names of its own.
  const name = `${isSecure ? '__Host-' : ''}assay-${sha256(folder.root).slice(0, 8)}-${purpose}`;
  const pair = request.headers.cookie?.split(/;\s*/).find((candidate) => candidate.startsWith(`${name}=`));
  const set: Cookie['set'] = (reply, value, lifetimeMs) => {
    const attributes = `Path=/; Max-Age=${lifetimeMs / 1000}; HttpOnly; SameSite=Lax${isSecure ? '; Secure' : ''}`;
    reply.header('set-cookie', `${name}=${value}; ${attributes}`);
  };
  return { value: pair?.slice(name.length + 1), set, clear: (reply) => set(reply, '', 0) };
}
