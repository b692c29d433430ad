import * as z from 'zod';
import { Refusal } from './errors.ts';

export const CHANGED_MEANWHILE = 'changed_meanwhile';

/** A field for the body of each route that an editor saves to. */
export const startedFrom = z
  .string()
  .max(64)
  .optional()
  .describe("Sent by Assay's editors, so that a save over newer work is a 409. Left out, it always saves");

function withSortedKeys(_key: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  const given = Object.entries(value).filter(([, field]) => field != null);
  return Object.fromEntries(given.sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** JSON that is the same for equal values, whatever their key order and whether a field is null or absent. */
export function canonicalJson(value: unknown): string {
  return JSON.stringify(value ?? null, withSortedKeys);
}

/** Stands in for a value, which may be megabytes. It guards against accidents, not forgery. */
export function fingerprint(value: unknown): string {
  const text = canonicalJson(value);
  // FNV-1a, since this code runs where no hash library does.
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return `${text.length}-${(hash >>> 0).toString(16)}`;
}

/**
 * Refuses a save whose editor began from something other than `saved`, which is null for a thing
 * that does not exist. Call it in the write that saves, with the fields that the page gives `useSave`.
 */
export function refuseIfChanged(start: string | undefined, saved: unknown, what: string): void {
  if (start === undefined || start === fingerprint(saved)) return;
  const message =
    start === fingerprint(null)
      ? `${what} was created while you were writing yours. Nothing was saved.`
      : `${what} was changed while you were editing it. Nothing was saved.`;
  throw new Refusal(409, message, { code: CHANGED_MEANWHILE });
}
