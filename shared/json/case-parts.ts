import type { Part } from '../domain/parts.ts';
import { parseJson } from './text.ts';

/** The keys of a case that hold the user's own JSON. */
export const CASE_VERBATIM = ['data', 'context'] as const;

export function parseParts(text: string): Part[] {
  return parseJson(text, CASE_VERBATIM) as Part[];
}
