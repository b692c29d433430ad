import pLimit, { type LimitFunction } from 'p-limit';
import {
  caseById,
  caseContent,
  type CaseRecord,
  caseSql,
  labelRows,
  listCaseIds,
  opinionsOn,
  recordOfLabel,
} from '#features/cases/index.ts';
import type { Rubric } from '#features/rubrics/index.ts';
import type { Platform } from '#platform/platform.ts';
import { perStore } from '#platform/store/per-store.ts';
import type { Reader } from '#platform/store/reader.ts';
import type { Store } from '#platform/store/store.ts';
import type { Tx } from '#platform/store/tx.ts';
import type { DrawRequest, Hand, OfferedCase } from '#shared/contracts/review/queues.ts';
import { byLot, type Draw, drawFrom } from './draws.ts';
import {
  endLease,
  endLeasesOf,
  type Holder,
  type Lease,
  leasesOf,
  renewLease,
  startLease,
} from './offers.ts';
import { overlapOf, overlapQueue } from './overlap.ts';
import { casesAt, type ChosenQueue, chosenQueue } from './queues.ts';

/** A rubric's hands are dealt one at a time, so that two reviewers never draw the same case. */
const dealers = perStore(() => new Map<number, LimitFunction>());

/** What the read pool found for one queue. */
interface Survey {
  draws: Draw[];
  /** How many of its cases nobody holds or has passed over. */
  free: number;
  /** Which of the others are in it. */
  taken: number[];
  /** Whether a case is in it still, since labels go on arriving. */
  holds(reader: Reader, caseId: number): boolean;
}

async function survey(store: Store, queue: ChosenQueue, known: number[], want: number): Promise<Survey> {
  const given = queue.query.ids && new Set(queue.query.ids);
  const [{ draws, size }, taken, { whereOnRow, values }] = await Promise.all([
    drawFrom(store, queue, known, want),
    listCaseIds(store, { ...queue.query, ids: known.filter((id) => given?.has(id) ?? true) }),
    caseSql(store, { ...queue.query, ids: undefined }),
  ]);
  const found = new Set([...taken, ...draws.map(({ caseId }) => caseId)]);
  const sql = `SELECT 1 FROM cases c WHERE c.id = ? AND ${whereOnRow}`;
  return {
    draws,
    free: size,
    taken,
    holds: (reader, id) => found.has(id) && reader.value(sql, id, values) === 1,
  };
}

/** When a queue runs dry, evens out the hands. A case on someone's screen is never taken. */
function* takenFromOthers(tx: Tx, rubric: Rubric, leases: readonly Lease[], inHand: number): Generator<Draw> {
  for (const [taken, lease] of leases.entries()) {
    if (lease.position <= inHand + taken) return;
    endLease(tx, lease.caseId, lease.personId);
    tx.publish(rubric.projectId, 'review');
    yield { caseId: lease.caseId, queue: lease.queue, chance: lease.chance };
  }
}

function offeredCase(reader: Reader, record: CaseRecord, queue: string): OfferedCase {
  const dispute = queue === 'adjudication' ? opinionsOn(labelRows(reader, record.id), record.revisionId) : [];
  return {
    ...caseContent(reader, record.revisionId)!,
    isChanged: record.standing === 'changed',
    dispute: dispute.map(recordOfLabel),
  };
}

async function deal(
  { store, media }: Platform,
  rubric: Rubric,
  page: Holder,
  request: DrawRequest,
): Promise<Hand> {
  const queue = chosenQueue(store, rubric, request);
  const queues = queue.takesOverlap ? [queue, overlapQueue(rubric, page.personId)] : [queue];
  const held = casesAt(store, rubric.id, request.held);
  const passedOver = new Set(casesAt(store, rubric.id, request.passedOver));
  const othersLeases = (): Lease[] =>
    leasesOf(store, rubric.id).filter(
      ({ personId, holder }) => personId !== page.personId || holder !== page.holder,
    );
  const known = [...new Set([...held, ...passedOver, ...othersLeases().map(({ caseId }) => caseId)])];
  const surveys = await Promise.all(queues.map((each) => survey(store, each, known, request.want)));

  return store.write((tx) => {
    const isQueued = (caseId: number): boolean => surveys.some((each) => each.holds(tx, caseId));
    endLeasesOf(tx, rubric.id, page);
    const leases = othersLeases();
    const leased = new Set(leases.map(({ caseId }) => caseId));
    const kept = held
      .filter((id) => isQueued(id) && !leased.has(id))
      .map((id) => caseById(tx, id)!)
      .filter((record, position) => renewLease(tx, page, record, position));
    const withOthers = leases.filter(({ caseId }) => isQueued(caseId) && !passedOver.has(caseId));

    const piles = surveys.map(({ draws }) => draws.filter(({ caseId }) => isQueued(caseId)));
    const fresh = [
      ...byLot(piles)
        .take(request.want)
        .map(({ item }) => item),
    ];
    const taken = [
      ...takenFromOthers(tx, rubric, withOthers, kept.length + fresh.length).take(
        request.want - fresh.length,
      ),
    ];
    const drawn = [...fresh, ...taken].map((draw, index) => {
      const record = caseById(tx, draw.caseId)!;
      const chance = draw.queue === 'overlap' ? overlapOf(tx, rubric.id) || 1 : draw.chance;
      const verdictVisible = queue.revealsVerdict ? 1 : 0;
      startLease(tx, record, { ...page, ...draw, chance, position: kept.length + index, verdictVisible });
      return record;
    });

    media.fetchFirst([...kept, ...drawn].map(({ revisionId }) => revisionId));
    const inHands = surveys.flatMap((each) => each.taken).filter((id) => isQueued(id) && !passedOver.has(id));
    return {
      cases: [...(request.resend ? kept : []), ...drawn].map((record) => offeredCase(tx, record, queue.name)),
      lost: request.held.filter((each) => !kept.some(({ revisionId }) => revisionId === each)),
      left: surveys.reduce((sum, { free }) => sum + free, inHands.length),
      isLeftExact: true,
      withOthers: withOthers.length - taken.length,
    };
  });
}

/** Renews what a page still holds, and leases it more. */
export function dealHand(
  platform: Platform,
  rubric: Rubric,
  page: Holder,
  request: DrawRequest,
): Promise<Hand> {
  const inTurn = dealers(platform.store).get(rubric.id) ?? pLimit(1);
  dealers(platform.store).set(rubric.id, inTurn);
  return inTurn(() => deal(platform, rubric, page, request));
}
