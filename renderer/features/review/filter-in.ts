import { type CaseFilter, caseFilter } from '#shared/contracts/cases/cases.ts';

/** The filter in a page's address. Values go unchecked, so that the server's message names a wrong one. */
export function filterIn(search: Record<string, string | undefined>): CaseFilter {
  return Object.fromEntries(Object.entries(search).filter(([field]) => field in caseFilter.shape));
}
