import {
  judgmentView,
  labelRows,
  opinionsOn,
  recordOfLabel,
  requireCase,
  shownJudgmentId,
} from '#features/cases/index.ts';
import type { PersonCaller, ProjectCaller } from '#platform/http/route.ts';
import type { Reader } from '#platform/store/reader.ts';
import type { Tx } from '#platform/store/tx.ts';
import type { LabelOutcome, PageLabel } from '#shared/contracts/review/labels.ts';
import { found, Refusal } from '#shared/errors.ts';
import { giveLabel } from './give-label.ts';
import { endLease, offerOf } from './offers.ts';
import { fallsInOverlap } from './overlap.ts';

function latestJudgment(
  reader: Reader,
  revisionId: number,
  source: 'product' | 'regrade',
): LabelOutcome['product'] {
  const id = shownJudgmentId(reader, revisionId, source);
  if (id === undefined) return null;
  const { verdict, rubricVersion, reasons } = judgmentView(reader, id);
  return { verdict, rubricVersion, reasons };
}

/** How the label came about is read from the offer, never from what the page says. */
export function savePageLabel(tx: Tx, caller: ProjectCaller & PersonCaller, given: PageLabel): LabelOutcome {
  const { personId } = caller;
  const { revisionId } = given;
  if (given.personId !== undefined && given.personId !== personId) {
    throw new Refusal(409, 'Someone else is signed in now. Sign in again as its reviewer, then retry.');
  }
  const record = requireCase(tx, caller.projectId, given.externalId);
  const revision = found(
    tx.value<number>('SELECT revision FROM revisions WHERE id = ? AND case_id = ?', revisionId, record.id),
    `The content of "${given.externalId}" that this label is about`,
  );
  const offer = given.fromQueue ? offerOf(tx, record.id, personId, revisionId) : undefined;
  const earlier = labelRows(tx, record.id).filter((label) => label.revisionId === revisionId);
  const product = latestJudgment(tx, revisionId, 'product');
  const regrade = latestJudgment(tx, revisionId, 'regrade');
  // Each label reveals the verdicts, so only a person's first one on a revision can be blind.
  const isBlind = offer?.verdictVisible === 0 && !earlier.some((label) => label.personId === personId);

  const added = giveLabel(tx, record, {
    ...given,
    revision,
    personId,
    reviewer: caller.name,
    verdictVisible: !isBlind && (product ?? regrade) !== null,
    queue: offer?.queue,
    chance: offer?.chance,
    wantsSecond: offer !== undefined && fallsInOverlap(tx, record.rubricId, revisionId),
  });
  if (added.isNew) endLease(tx, record.id, personId);
  const others = opinionsOn(earlier, revisionId).filter((label) => label.personId !== personId);
  return { label: added.saved, product, regrade, others: others.map(recordOfLabel) };
}
