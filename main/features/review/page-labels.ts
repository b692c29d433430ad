import type { Platform } from '#platform/platform.ts';
import type { Store } from '#platform/store/store.ts';
import type { PersonCaller, ProjectCaller } from '#platform/http/route.ts';
import type { Verdict } from '#shared/contracts/values.ts';
import type { LabelOutcome, PageLabel } from '#shared/contracts/review/labels.ts';
import { found, Refusal } from '#shared/errors.ts';
import { requireCase } from '#features/cases/index.ts';
import { labelRows, recordOf } from './history.ts';
import { addLabel, savedLabelOf } from './labels.ts';
import { endLease, offerOf } from './offers.ts';
import { fallsInOverlap } from './overlap.ts';
import { opinionsOn } from './standing.ts';

function latestJudgment(store: Store, revisionId: number, source: string): LabelOutcome['product'] {
  const row = store.get<{ verdict: Verdict; rubricVersion: number; reasons: string }>(
    `SELECT verdict, rubric_version AS rubricVersion, reasons FROM judgments
     WHERE revision_id = ? AND source = ? ORDER BY id DESC LIMIT 1`,
    revisionId,
    source,
  );
  return row ? { ...row, reasons: JSON.parse(row.reasons) as string[] } : null;
}

/** Inside a write. How the label came about is read from the offer, never from what the page says. */
export function savePageLabel(
  platform: Platform,
  caller: ProjectCaller & PersonCaller,
  given: PageLabel,
): LabelOutcome {
  const { store } = platform;
  const { personId } = caller;
  const { revisionId } = given;
  if (given.personId !== undefined && given.personId !== personId) {
    throw new Refusal(409, 'Someone else is signed in now. Sign in again as its reviewer, then retry.');
  }
  const record = requireCase(store, caller.projectId, given.externalId);
  const revision = found(
    store.value<number>('SELECT revision FROM revisions WHERE id = ? AND case_id = ?', revisionId, record.id),
    `The content of "${given.externalId}" that this label is about`,
  );
  const offer = given.fromQueue ? offerOf(store, record.id, personId, revisionId) : undefined;
  const earlier = labelRows(store, record.id).filter((label) => label.revisionId === revisionId);
  const product = latestJudgment(store, revisionId, 'product');
  const regrade = latestJudgment(store, revisionId, 'regrade');
  // Each label reveals the verdicts, so only a person's first one on a revision can be blind.
  const isBlind = offer?.verdictVisible === 0 && !earlier.some((label) => label.personId === personId);

  const added = addLabel(platform, record, {
    ...given,
    revision,
    personId,
    reviewer: caller.name,
    verdictVisible: !isBlind && (product ?? regrade) !== null,
    queue: offer?.queue,
    chance: offer?.chance,
    wantsSecond: offer !== undefined && fallsInOverlap(store, record.rubricId, revisionId),
  });
  if (added.isNew) endLease(store, record.id, personId);
  const others = opinionsOn(earlier, revisionId).filter((label) => label.personId !== personId);
  return { label: savedLabelOf(added), product, regrade, others: others.map(recordOf) };
}
