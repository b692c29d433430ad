import { randomInt } from 'node:crypto';
import { type CaseQuery, countCases, listCaseIds, sampleCases } from '#features/cases/index.ts';
import type { Store } from '#platform/store/store.ts';
import type { ChosenQueue } from './queues.ts';

export interface Draw {
  caseId: number;
  queue: string;
  /** The chance that this draw had of giving this case. It is 1 where the order is fixed. */
  chance: number;
}

/** The next cases of a queue, and how many it has in all. */
export interface Drawn {
  draws: Draw[];
  size: number;
}

/** Takes from the piles by lot, never by turn: a fixed pattern would give away which one a case came from. */
export function* byLot<Item>(piles: readonly Item[][]): Generator<{ item: Item; lots: number }> {
  const left = piles.map((pile) => [...pile]);
  for (let filled; (filled = left.filter((pile) => pile.length > 0)).length > 0;) {
    yield { item: filled[randomInt(filled.length)]!.shift()!, lots: filled.length };
  }
}

async function drawAtRandom(store: Store, queue: string, strata: CaseQuery[], want: number): Promise<Drawn> {
  const samples = await Promise.all(strata.map((query) => sampleCases(store, query, want)));
  const piles = samples.map(({ ids, among }) =>
    ids.map((caseId, drawn) => ({ caseId, among: among - drawn })),
  );
  const draws = byLot(piles)
    .take(want)
    .map(({ item, lots }) => ({ caseId: item.caseId, queue, chance: 1 / lots / item.among }));
  return { draws: [...draws], size: samples.reduce((sum, { among }) => sum + among, 0) };
}

async function inOrder(
  store: Store,
  query: CaseQuery,
  order: ChosenQueue['order'],
  want: number,
): Promise<number[]> {
  if (order === 'as given') {
    const matching = new Set(await listCaseIds(store, query));
    return query.ids!.filter((id) => matching.has(id));
  }
  const first =
    order === 'unlabelled first' ? await listCaseIds(store, { ...query, label: 'none' }, want) : [];
  return [...new Set([...first, ...(await listCaseIds(store, query, want))])];
}

/** Draws from a queue, leaving some cases out. */
export async function drawFrom(
  store: Store,
  queue: ChosenQueue,
  without: number[],
  want: number,
): Promise<Drawn> {
  const query = { ...queue.query, without };
  if (queue.order === 'random') return drawAtRandom(store, queue.name, [query], want);
  if (queue.order === 'balanced') {
    const strata = (['pass', 'fail', 'none'] as const).map((product) => ({ ...query, product }));
    return drawAtRandom(store, queue.name, strata, want);
  }
  const [ids, size] = await Promise.all([inOrder(store, query, queue.order, want), countCases(store, query)]);
  return { draws: ids.slice(0, want).map((caseId) => ({ caseId, queue: queue.name, chance: 1 })), size };
}
