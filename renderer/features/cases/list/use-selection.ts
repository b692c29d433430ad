import { useState } from 'react';
import { formatCount, toast } from '#renderer/ui/index.ts';
import type { CaseView } from '#shared/contracts/cases/cases.ts';
import { MAX_SELECTION } from '#shared/contracts/review/queues.ts';

export interface Selection {
  cases: CaseView[];
  has(each: CaseView): boolean;
  add(more: readonly CaseView[]): void;
  /** A range reaches back to the case that was selected last. */
  toggle(listed: readonly CaseView[], index: number, isRange: boolean): void;
  clear(): void;
}

export function useSelection(): Selection {
  const [cases, setCases] = useState<CaseView[]>([]);
  const has = ({ externalId }: CaseView): boolean => cases.some((each) => each.externalId === externalId);

  function add(more: readonly CaseView[]): void {
    const all = [...cases, ...more.filter((each) => !has(each))];
    if (all.length > MAX_SELECTION)
      toast(`A selection holds at most ${formatCount(MAX_SELECTION, 'case')}. Use a filter for more.`);
    setCases(all.slice(0, MAX_SELECTION));
  }

  function toggle(listed: readonly CaseView[], index: number, isRange: boolean): void {
    const target = listed[index]!;
    if (has(target)) return setCases(cases.filter(({ externalId }) => externalId !== target.externalId));
    const last = listed.findIndex(({ externalId }) => externalId === cases.at(-1)?.externalId);
    add(isRange && last !== -1 ? listed.slice(Math.min(last, index), Math.max(last, index) + 1) : [target]);
  }

  return { cases, has, add, toggle, clear: () => setCases([]) };
}
