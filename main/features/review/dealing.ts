import { randomInt } from 'node:crypto';
import type { Platform } from '#platform/platform.ts';
import type { Store } from '#platform/store/store.ts';
import type { DrawRequest } from '#shared/contracts/review/queues.ts';
import { arrayText, type JsonText, objectText } from '#shared/json/text.ts';
import { caseById, type CaseRecord, contentText } from '#features/cases/index.ts';
import type { Rubric } from '#features/rubrics/index.ts';
import { labelRows, recordOf } from './history.ts';
import {
  endLease,
  endLeasesOf,
  type Holder,
  type Lease,
  leasesOf,
  renewLease,
  type Selection,
  startLease,
} from './offers.ts';
import { overlapPool } from './overlap.ts';
import { casesAt, type Placed, type Pool } from './pools.ts';
import { chosenQueue, LISTED_LIMIT } from './queues.ts';
import { opinionsOn } from './standing.ts';

type Pick = Selection & { caseId: number };

/** Draws from the pools by lot, so that a reviewer cannot tell which one a case came from. */
function* mixedDraws(
  pools: ReadonlyMap<string, Pool>,
  without: ReadonlyMap<number, Placed>,
): Generator<Pick> {
  const sources = Array.from(pools, ([queue, pool]) => ({ queue, draws: pool.draws(without) }));
  while (sources.length > 0) {
    const index = randomInt(sources.length);
    const { queue, draws } = sources[index]!;
    const draw = draws.next().value;
    if (draw) yield { ...draw, queue };
    else sources.splice(index, 1);
  }
}

/** When a queue runs dry, evens out the hands. A case on someone's screen is never taken. */
function* takenFromOthers(
  platform: Platform,
  rubric: Rubric,
  leases: readonly Lease[],
  inHand: number,
): Generator<Pick> {
  for (const [taken, lease] of leases.entries()) {
    if (lease.position <= inHand + taken) return;
    endLease(platform.store, lease.id, lease.personId);
    platform.events.publish(rubric.projectId, 'review');
    yield { caseId: lease.id, queue: lease.queue, chance: lease.chance };
  }
}

function offeredText(store: Store, record: CaseRecord, queue: string): JsonText {
  const dispute = queue === 'adjudication' ? opinionsOn(labelRows(store, record.id), record.revisionId) : [];
  const marks = JSON.stringify({ isChanged: record.standing === 'changed', dispute: dispute.map(recordOf) });
  return `${marks.slice(0, -1)},${contentText(store, record.revisionId)!.slice(1)}` as JsonText;
}

/** Renews what a page still holds and leases it more. The answer is a Hand. */
export async function dealHand(
  platform: Platform,
  rubric: Rubric,
  page: Holder,
  request: DrawRequest,
): Promise<JsonText> {
  const { store } = platform;
  const queue = await chosenQueue(store, rubric, request);
  return store.write(() => {
    const pools = new Map([[queue.name, queue.pool()]]);
    if (queue.takesOverlap) pools.set('overlap', overlapPool(store, rubric.id, page.personId));
    const isQueued = (each: Placed): boolean => pools.values().some((pool) => pool.holds(each));

    endLeasesOf(store, rubric.id, page);
    const leases = leasesOf(store, rubric.id);
    const leased = new Set(leases.map(({ id }) => id));
    const kept = casesAt(store, rubric.id, request.held)
      .filter((each) => isQueued(each) && !leased.has(each.id))
      .filter((each, position) => renewLease(store, page, each, position));
    const passedOver = casesAt(store, rubric.id, request.passedOver);
    const passedIds = new Set(passedOver.map(({ id }) => id));
    const withOthers = leases.filter((lease) => isQueued(lease) && !passedIds.has(lease.id));

    const without = new Map([...leases, ...kept, ...passedOver].map((each) => [each.id, each]));
    const fresh = [...mixedDraws(pools, without).take(request.want)];
    const taken = [
      ...takenFromOthers(platform, rubric, withOthers, kept.length + fresh.length).take(
        request.want - fresh.length,
      ),
    ];
    const drawn = [...fresh, ...taken].flatMap(({ caseId, ...selection }, index) => {
      // A search is made before the write, so a match may have been deleted since.
      const record = caseById(store, caseId);
      if (!record) return [];
      const verdictVisible = queue.revealsVerdict ? 1 : 0;
      startLease(store, record, { ...page, ...selection, position: kept.length + index, verdictVisible });
      return record;
    });
    platform.media.fetchFirst([...kept, ...drawn].map(({ revisionId }) => revisionId));

    const sent = request.resend ? [...kept.map(({ id }) => caseById(store, id)!), ...drawn] : drawn;
    const size = pools.values().reduce((sum, pool) => sum + pool.size, 0);
    return objectText(
      {
        lost: request.held.filter((held) => !kept.some(({ revisionId }) => revisionId === held)),
        left: size - passedOver.filter(isQueued).length,
        isLeftExact: !(request.filter?.q && size === LISTED_LIMIT),
        withOthers: withOthers.length - taken.length,
      },
      { cases: arrayText(sent.map((record) => offeredText(store, record, queue.name))) },
    );
  });
}
