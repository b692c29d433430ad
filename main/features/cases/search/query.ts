import type { Reader } from '#platform/store/reader.ts';
import type { ScratchIndex } from './scratch.ts';
import { phrasesOf, scopeQuery } from './text.ts';

const FEW_COMPLETIONS = 100;
const MOST_COMPLETIONS = 3000;
/** A shorter prefix with more than a few completions would have FTS5 read much of the index. */
const SHORTEST_BROAD_PREFIX = 3;
/** FTS5 reads this many entries in about the time that it takes to look up a few completions. */
const FEW_ENTRIES = 10_000;
const ENDS_IN_WORD = /[\p{L}\p{N}\p{M}]$/u;
const LAST_CHARACTER = '\u{10ffff}';

export interface Query {
  match: string;
  /** Starting it afresh costs about as much as reading this many of its matches. */
  seekCost: number;
}

/** One that ends in a prefix of more than a few words. */
export interface BroadQuery {
  /** In FTS5's own prefix syntax. */
  match: string;
  /** Without its last word, if it has others. */
  rest: Query | null;
  /** The cheapest way to ask the index for it. */
  indexed(): Query;
}

const quoted = (words: string): string => `"${words}"`;

function queryOf(required: readonly string[], endings: readonly string[] = []): Query {
  const ending = endings.length > 0 ? [`(${endings.join(' OR ')})`] : [];
  return {
    match: [...required, ...ending].join(' AND '),
    seekCost: 150 + 40 * (required.length + endings.length),
  };
}

/** The FTS5 query for a user's search in these rubrics or in all, or null if it holds no word. */
export function searchQuery(
  reader: Reader,
  scratch: ScratchIndex,
  search: string,
  rubricIds: readonly number[] | null,
): Query | BroadQuery | null {
  const phrases = phrasesOf(search);
  const last = phrases.pop();
  if (last === undefined) return null;
  const others = [...phrases.map(quoted), ...(rubricIds ? [scopeQuery(rubricIds)] : [])];
  const asTyped = queryOf(others, [quoted(last)]);

  // The last word may be half typed, unless a quote closes it.
  const opening = !search.endsWith('"') && ENDS_IN_WORD.test(last) ? scratch.wordsOf(last) : [];
  const prefix = opening.pop();
  if (!prefix) return asTyped;
  // FTS5's own prefix search reads every match before it gives the first, so whole words are faster.
  const listed = (most: number): Query | undefined => {
    const words = completionsOf(reader, prefix, most + 1);
    const endings = words.map((word) => quoted([...opening, word].join(' ')));
    return words.length > most ? undefined : words.length > 0 ? queryOf(others, endings) : asTyped;
  };
  const few = listed(FEW_COMPLETIONS);
  if (few) return few;
  if (prefix.length < SHORTEST_BROAD_PREFIX) return asTyped;

  const { match } = queryOf(others, [`${quoted(last)}*`]);
  return {
    match,
    rest: phrases.length > 0 ? queryOf(others) : null,
    indexed: () =>
      (hasManyEntries(reader, prefix) ? listed(MOST_COMPLETIONS) : undefined) ?? {
        match,
        seekCost: Infinity,
      },
  };
}

function completionsOf(reader: Reader, prefix: string, limit: number): string[] {
  const words: string[] = [];
  for (let from = prefix; words.length < limit;) {
    const word = reader.value<string>('SELECT term FROM search_words WHERE term >= ? LIMIT 1', from);
    if (!word?.startsWith(prefix)) break;
    words.push(word);
    from = `${word} `;
  }
  return words;
}

function hasManyEntries(reader: Reader, prefix: string): boolean {
  const sql = `SELECT 1 FROM search_words WHERE term >= ? AND term <= ? LIMIT 1 OFFSET ${FEW_ENTRIES}`;
  return reader.value(sql, prefix, prefix + LAST_CHARACTER) !== undefined;
}
