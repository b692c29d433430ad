import type { Store } from '#platform/store/store.ts';
import { BEYOND_ASCII, phrasesOf, scopeQuery } from './search-text.ts';

const MOST_COMPLETIONS = 100;
/** A shorter prefix with more completions than that would have FTS5 read much of the index. */
const SHORTEST_BROAD_PREFIX = 3;
const LAST_WORD = /[\p{L}\p{N}\p{M}]+$/u;

export interface SearchQuery {
  match: string;
  /** How many words and phrases FTS5 must look up to start it. */
  terms: number;
  /** Whether it ends in a prefix that may begin too many words to list. */
  isBroad: boolean;
  /** The query without its last word, if it has others. */
  rest: string | null;
}

/** The FTS5 query for a user's search in these rubrics or in all, or null if it holds no word. */
export function searchQuery(
  store: Store,
  search: string,
  rubricIds: Iterable<number> | null,
): SearchQuery | null {
  const phrases = phrasesOf(search);
  const last = phrases.pop();
  if (last === undefined) return null;
  const others = [...phrases.map(quoted), ...(rubricIds ? [scopeQuery(rubricIds)] : [])];
  const query = (endings: string[], isBroad = false): SearchQuery => ({
    match: [...others, `(${endings.join(' OR ')})`].join(' AND '),
    terms: others.length + endings.length,
    isBroad,
    rest: phrases.length > 0 ? others.join(' AND ') : null,
  });

  // The last word may be half typed, unless a quote closes it.
  const prefix = search.endsWith('"') ? undefined : LAST_WORD.exec(last)?.[0];
  if (!prefix) return query([quoted(last)]);
  // FTS5's own prefix search reads every match before it gives the first, so whole words are faster.
  const words = completionsOf(store, prefix.toLowerCase());
  if (words.length > MOST_COMPLETIONS && prefix.length < SHORTEST_BROAD_PREFIX) return query([quoted(last)]);
  // The index holds words without their accents, so it has none that begin with a prefix that has one.
  const isUnlisted = words.length > MOST_COMPLETIONS || (words.length === 0 && BEYOND_ASCII.test(prefix));
  if (isUnlisted) return query([`${quoted(last)}*`], true);
  if (words.length === 0) return query([quoted(last)]);
  return query(words.map((word) => quoted(last.slice(0, -prefix.length) + word)));
}

const quoted = (words: string): string => `"${words}"`;

function completionsOf(store: Store, prefix: string): string[] {
  const words: string[] = [];
  for (let from = prefix; words.length <= MOST_COMPLETIONS;) {
    const word = store.value<string>('SELECT term FROM search_words WHERE term >= ? LIMIT 1', from);
    if (!word?.startsWith(prefix)) break;
    words.push(word);
    from = `${word} `;
  }
  return words;
}
