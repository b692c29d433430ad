import { type CaseQuery, type LabelRow, opinionsOn } from '#features/cases/index.ts';
import type { PersonCaller } from '#platform/http/route.ts';

export type Reviewer = Pick<PersonCaller, 'personId' | 'name' | 'role'>;

const IS_NO_PARTY = `NOT EXISTS (
  SELECT 1 FROM labels WHERE case_id = c.id AND revision = c.revision AND withdrawn_at IS NULL
    AND ifnull(person_id = :person, reviewer = :name COLLATE NOCASE))`;

/** People leave their own disputes to others. An admin may have nobody to leave them to. */
export function disputesFor({ personId, name, role }: Reviewer): Pick<CaseQuery, 'standing' | 'condition'> {
  const condition = { sql: IS_NO_PARTY, values: { person: personId, name } };
  return { standing: 'disputed', condition: role === 'admin' ? undefined : condition };
}

/** A label from a file or a pack has only a name. */
function isBy(reviewer: Reviewer, { personId, reviewer: name }: LabelRow): boolean {
  return personId === null
    ? name.toLowerCase() === reviewer.name.toLowerCase()
    : personId === reviewer.personId;
}

/** Whether a person's new label on a revision settles a dispute, or corrects the ruling that did. */
export function isRuling(
  reviewer: Reviewer,
  labels: readonly LabelRow[],
  given: { revisionId: number; adjudicates?: boolean | null; isBlind?: boolean },
): boolean {
  const isAdmin = reviewer.role === 'admin';
  const live = labels.filter(
    ({ revisionId, withdrawnAt }) => revisionId === given.revisionId && withdrawnAt === null,
  );
  if (given.adjudicates && (isAdmin || !live.some((label) => isBy(reviewer, label)))) return true;

  const ruling = live.findLast((label) => label.adjudicates);
  if (!ruling || opinionsOn(live, given.revisionId).some(({ verdict }) => verdict !== ruling.verdict))
    return false;
  return isBy(reviewer, ruling) || (isAdmin && !given.isBlind);
}
