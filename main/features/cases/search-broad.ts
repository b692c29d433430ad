import { setImmediate as nextTurn } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import type { Store } from '#platform/store/store.ts';
import { currentText, newestCaseId } from './search-index.ts';
import type { Page } from './select.ts';

const SLICE_CASES = 64;
const SLICE_CHARACTERS = 100_000;
/** Reading one case costs about as much as FTS5 spends on this many matches of a prefix. */
const READING_COST = 50;
const MOST_CANDIDATES = 2000;

export interface BroadSearch {
  match: string;
  /** The cases that meet all but the prefix, newest first. */
  candidates(page: Page): number[];
  /** The matches, by way of the index. */
  indexed(page: Page): number[];
}

/**
 * For a prefix that begins many words. FTS5 reads all of its matches before it gives the first, so
 * where they are dense, or the rest of the search leaves few cases, the cases themselves are read.
 */
export async function findBroadly(store: Store, search: BroadSearch, page: Page): Promise<number[]> {
  using matcher = openMatcher(store, search.match);
  const few = Math.ceil(Math.min(MOST_CANDIDATES, newestCaseId(store) / READING_COST));
  const found: number[] = [];
  let areFew = false;
  for (let { before } = page, read = 0; ; await nextTurn()) {
    const candidates = search.candidates({ limit: SLICE_CASES, before });
    const { size, matches } = matcher.take(candidates);
    found.push(...matches);
    if (size === 0 || found.length >= page.limit) return found.slice(0, page.limit);
    read += size;
    before = candidates[size - 1];
    if (areFew || found.length * READING_COST >= read) continue;
    areFew = search.candidates({ limit: few, before }).length < few;
    if (!areFew) return [...found, ...search.indexed({ limit: page.limit - found.length, before })];
  }
}

interface Matcher extends Disposable {
  /** Reads as many of these cases as one turn allows, from the first. */
  take(caseIds: readonly number[]): { size: number; matches: number[] };
}

/** An empty index in memory, declared as the real one is, so that both split and fold words alike. */
function openMatcher(store: Store, match: string): Matcher {
  const scratch = new Sqlite(':memory:').exec(
    store.value<string>("SELECT sql FROM sqlite_schema WHERE name = 'search'")!,
  );
  const add = scratch.prepare('INSERT INTO search (rowid, text) VALUES (?, ?)');
  const matching = scratch.prepare<[string], number>('SELECT rowid FROM search WHERE search MATCH ?').pluck();
  return {
    take(caseIds) {
      scratch.exec('BEGIN');
      let size = 0;
      for (let room = SLICE_CHARACTERS; room > 0 && size < caseIds.length; size++) {
        const text = currentText(store, caseIds[size]!) ?? '';
        add.run(size, text);
        room -= text.length;
      }
      const matches = matching.all(match).map((place) => caseIds[place]!);
      scratch.exec('ROLLBACK');
      return { size, matches };
    },
    [Symbol.dispose]: () => void scratch.close(),
  };
}
