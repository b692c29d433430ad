import { setImmediate as nextTurn } from 'node:timers/promises';
import { pathsUnder } from '#shared/json/text.ts';
import { parsePiece } from './json-body.ts';
import { type List, ListFinder } from './list-finder.ts';

/** A body past this size is parsed in pieces, so that other requests get their turns. */
export const LARGE_BYTES = 2 * 1024 * 1024;
const TURN_BYTES = 256 * 1024;

async function parseList(
  bytes: Buffer,
  { key, cuts }: List,
  verbatim: readonly string[],
): Promise<unknown[]> {
  const items: unknown[] = [];
  let sinceTurn = 0;
  for (let index = 0; index + 1 < cuts.length; index++) {
    const item = bytes.subarray(cuts[index]! + 1, cuts[index + 1]);
    const isEmptyList = cuts.length === 2 && item.every((byte) => byte <= 0x20);
    if (!isEmptyList) items.push(parsePiece(item, verbatim, ` in ${key}[${index}]`));
    if ((sinceTurn += item.length) > TURN_BYTES) sinceTurn = await nextTurn(0);
  }
  return items;
}

/** As `parseBody`, but the items of each list are parsed by themselves, across many turns. */
export async function parseLargeBody(bytes: Buffer, verbatim: readonly string[] = []): Promise<unknown> {
  const finder = new ListFinder(bytes, verbatim);
  while (finder.advance()) await nextTurn();

  const rest: Buffer[] = [];
  let copied = 0;
  for (const { cuts } of finder.lists) {
    rest.push(bytes.subarray(copied, cuts[0]! + 1));
    copied = cuts.at(-1)!;
  }
  const body = parsePiece(Buffer.concat([...rest, bytes.subarray(copied)]), verbatim) as Record<
    string,
    unknown
  >;
  for (const list of finder.lists) {
    const items = await parseList(bytes, list, pathsUnder(list.key, verbatim));
    // The last of two equal keys wins, and may not be a list.
    if (Array.isArray(body[list.key])) body[list.key] = items;
  }
  return body;
}
