import { useRef, useState } from 'react';
import { type Answer, call, useApi } from '#renderer/app/index.ts';
import { toastError } from '#renderer/ui/index.ts';
import { type CaseFilter, type CaseView, listCases } from '#shared/contracts/cases/cases.ts';

export const PAGE_SIZE = 50;

export interface CaseList {
  /** Undefined until the first answer. */
  cases: readonly CaseView[] | undefined;
  error: Error | null;
  /** How many cases have arrived above the list since it was held, up to a page. */
  arrived: number;
  loadMore(): void;
  showNewest(): void;
  /** Takes out cases that this person deleted, and keeps their place in the list. */
  drop(externalIds: readonly string[]): Promise<void>;
}

type Held = Answer<typeof listCases> & { filterKey: string };

/** Follows the newest cases. While `isReading`, the rows stay as they are and only grow at the end. */
export function useCaseList(filter: CaseFilter, isReading: boolean): CaseList {
  const query = { ...filter, limit: PAGE_SIZE };
  const newest = useApi(listCases, { query }, { keepPrevious: true });
  const filterKey = JSON.stringify(filter);
  const [held, setHeld] = useState<Held>();
  const loading = useRef<string>(null);

  if (held && (!isReading || held.filterKey !== filterKey)) setHeld(undefined);
  const isFresh = newest.isFetchedAfterMount && !newest.isPlaceholderData;
  if (!held && isReading && isFresh && newest.data?.cases.length) setHeld({ ...newest.data, filterKey });

  async function loadAfter(cursor: string): Promise<void> {
    loading.current = cursor;
    try {
      const { cases, nextCursor } = await call(listCases, { query: { ...query, cursor } });
      setHeld((now) =>
        now?.nextCursor === cursor && now.filterKey === filterKey
          ? { filterKey, nextCursor, cases: [...now.cases, ...cases] }
          : now,
      );
    } finally {
      loading.current = null;
    }
  }

  function countArrived(): number {
    if (!held || !newest.data) return 0;
    const known = new Set(held.cases.slice(0, PAGE_SIZE).map(({ externalId }) => externalId));
    const since = held.cases[0]!.createdAt;
    return newest.data.cases.filter(
      ({ externalId, createdAt }) => !known.has(externalId) && createdAt >= since,
    ).length;
  }

  return {
    cases: (held ?? newest.data)?.cases,
    error: newest.error,
    arrived: countArrived(),
    loadMore() {
      if (held?.nextCursor && loading.current !== held.nextCursor)
        loadAfter(held.nextCursor).catch(toastError);
    },
    showNewest: () => setHeld(undefined),
    async drop(externalIds) {
      await newest.refetch();
      setHeld((now) => {
        const cases = now?.cases.filter(({ externalId }) => !externalIds.includes(externalId)) ?? [];
        return now && cases.length > 0 ? { ...now, cases } : undefined;
      });
    },
  };
}
