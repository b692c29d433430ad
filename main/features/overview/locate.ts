import type { Store } from '#platform/store/store.ts';
import type { locateLink } from '#shared/contracts/workstation/overview.ts';
import type { Parsed } from '#shared/contracts/route.ts';
import { projectsOf } from '#features/access/index.ts';
import { findCase } from '#features/cases/index.ts';
import { findReport } from '#features/reports/index.ts';
import { findRubric } from '#features/rubrics/index.ts';

/** The projects, among those open to this person, that hold everything that a link names. */
export function projectsHolding(
  store: Store,
  personId: number,
  named: Parsed<typeof locateLink, 'query'>,
): number[] {
  return projectsOf(store, personId)
    .map(({ id }) => id)
    .filter(
      (id) =>
        (!named.rubric || findRubric(store, id, named.rubric)) &&
        (!named.case || findCase(store, id, named.case)) &&
        (!named.report || findReport(store, id, named.report)),
    );
}
