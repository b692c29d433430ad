import type { FastifyRequest } from 'fastify';
import * as z from 'zod';
import { PAGE_SECRET_QUERY } from '#shared/contracts/access/page-secret.ts';
import { type Contract, PROJECT_QUERY } from '#shared/contracts/route.ts';
import { Refusal } from '#shared/errors.ts';
import { validate } from '#shared/validate.ts';
import type { Caller } from './route.ts';

/** Refuses a parameter that the route would ignore, unless its schema is a `looseObject`. */
export function parseQuery(
  { query: schema }: Contract,
  request: FastifyRequest,
  caller: Caller | null,
): unknown {
  const query = request.query as Record<string, unknown>;
  const object = schema instanceof z.ZodPipe ? schema.in : schema;
  const { shape = {}, catchall } = object instanceof z.ZodObject ? object.def : {};
  // A key reaches only its own project, so naming another would change nothing.
  const mayNameProject = !caller?.keyId || query[PROJECT_QUERY] === String(caller.projectId);
  const known = [...Object.keys(shape), PAGE_SECRET_QUERY, ...(mayNameProject ? [PROJECT_QUERY] : [])];
  const unknown = Object.keys(query).filter((name) => !known.includes(name));
  if (unknown.length > 0 && !catchall) {
    const taken = Object.keys(shape).join(', ') || 'none';
    const message = `Unknown query parameter: ${unknown.join(', ')}. This route takes ${taken}.`;
    throw new Refusal(400, message, { field: unknown[0], code: 'unknown_parameter' });
  }
  return schema && validate(schema, query);
}
