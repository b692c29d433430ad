import * as z from 'zod';
import type { Store } from '#platform/store/store.ts';
import { badField } from '#shared/errors.ts';
import { type CaseQuery, type CaseSql, caseSql, EVERY_CASE } from './case-sql.ts';

export interface CasePage {
  ids: number[];
  nextCursor: string | null;
}

/** Where a case falls in the order: numbers, then text, then cases without the field. */
const place = z.object({
  id: z.int(),
  rank: z.int().optional(),
  key: z.union([z.number(), z.string()]).nullish(),
});
type Place = z.infer<typeof place>;

const cursorOf = (last: Place, sort?: string): string =>
  Buffer.from(JSON.stringify({ ...last, sort })).toString('base64url');

function placeAt(cursor: string, sort?: string): Place {
  try {
    const last = place
      .extend({ sort: z.string().optional() })
      .parse(JSON.parse(Buffer.from(cursor, 'base64url').toString()));
    if (last.sort === sort) return last;
  } catch {
    // Refused below, as one of another order is.
  }
  throw badField('cursor', 'must be the nextCursor of an earlier page with the same sort');
}

function newestFirst({ from, where, isSearch, bind }: CaseSql, last?: Place): string {
  const id = isSearch ? 'search.rowid' : 'c.id';
  // Left to itself, SQLite would sort every unlabelled case to find the newest fifty.
  const index = from === EVERY_CASE ? 'INDEXED BY cases_by_rubric' : '';
  const after = last ? `AND ${id} < CAST(${bind(last.id)} AS INTEGER)` : '';
  return `SELECT c.id FROM ${from} ${index} WHERE ${where} ${after} ORDER BY ${id} DESC`;
}

async function sorted({ from, where, bind, operand }: CaseSql, sort: string, last?: Place): Promise<string> {
  const isDescending = sort.startsWith('-');
  const { sql } = await operand(isDescending ? sort.slice(1) : sort, 'sort');
  const rank = `CASE typeof(${sql}) WHEN 'null' THEN 2 WHEN 'text' THEN 1 ELSE 0 END`;
  let after = '';
  if (last) {
    const [lastRank, key, id] = [
      bind(last.rank ?? 0),
      last.key == null ? 'NULL' : bind(last.key),
      bind(last.id),
    ];
    const isLater = `${sql} ${isDescending ? '<' : '>'} ${key} OR ${sql} IS ${key} AND c.id < ${id}`;
    after = `AND (${rank} > ${lastRank} OR ${rank} = ${lastRank} AND (${isLater}))`;
  }
  return `SELECT c.id, ${rank} AS rank, ${sql} AS key FROM ${from} WHERE ${where} ${after}
    ORDER BY 2, 3 ${isDescending ? 'DESC' : ''}, c.id DESC`;
}

/** One page of a query's cases, in the order of its `sort` or else with the last one logged first. */
export async function listCasePage(
  store: Store,
  query: CaseQuery,
  { limit, cursor }: { limit: number; cursor?: string | null },
): Promise<CasePage> {
  const sort = query.sort?.trim() || undefined;
  const last = cursor ? placeAt(cursor, sort) : undefined;
  const parts = await caseSql(store, query);
  const select = sort ? await sorted(parts, sort, last) : newestFirst(parts, last);
  const sql = `${select} LIMIT ${parts.bind(limit + 1)}`;
  const rows = await store.read<Place>({ sql, values: [parts.values] });
  return {
    ids: rows.slice(0, limit).map(({ id }) => id),
    nextCursor: rows.length > limit && limit > 0 ? cursorOf(rows[limit - 1]!, sort) : null,
  };
}

/** The ids of a query's cases in that same order, as of one moment. */
export async function listCaseIds(store: Store, query: CaseQuery, limit = -1): Promise<number[]> {
  const sort = query.sort?.trim() || undefined;
  const parts = await caseSql(store, query);
  const select = sort ? await sorted(parts, sort) : newestFirst(parts);
  return store.read<number>({
    sql: `${select} LIMIT ${parts.bind(limit)}`,
    values: [parts.values],
    isColumn: true,
  });
}
