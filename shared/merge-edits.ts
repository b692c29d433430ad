import { canonicalJson } from './starting-point.ts';

type Fields = Record<string, unknown>;

const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const isSame = (a: unknown, b: unknown): boolean => canonicalJson(a) === canonicalJson(b);

/** Both people's edits of one value. Where they changed the same field, mine stands. */
export function mergeEdits<Value>(base: Value, mine: Value, theirs: Value): Value {
  if (isSame(mine, base)) return theirs;
  if (Array.isArray(base) && Array.isArray(mine) && Array.isArray(theirs)) {
    return mergeLists(base, mine, theirs) as Value;
  }
  if (isFields(base) && isFields(mine) && isFields(theirs)) {
    const names = Object.keys({ ...mine, ...theirs });
    const merged = names.map((name) => [name, mergeEdits(base[name], mine[name], theirs[name])]);
    return Object.fromEntries(merged) as Value;
  }
  return mine;
}

/** Each item under a key of its content, in which equal items are told apart by their turn. */
function keyed(items: unknown[]): Map<string, unknown> {
  const turns = new Map<string, number>();
  return new Map(
    items.map((item) => {
      const content = canonicalJson(item);
      const turn = (turns.get(content) ?? 0) + 1;
      turns.set(content, turn);
      return [`${turn} ${content}`, item];
    }),
  );
}

/** An item that both edited appears twice, so that neither wording is lost. */
function mergeLists(baseItems: unknown[], myItems: unknown[], theirItems: unknown[]): unknown[] {
  const base = keyed(baseItems);
  const mine = keyed(myItems);
  const theirs = keyed(theirItems);

  // What they added goes before the next item that both lists have, or else at the end.
  const addedBefore = new Map<string, unknown[]>();
  let added: unknown[] = [];
  for (const [key, item] of theirs) {
    if (mine.has(key)) {
      addedBefore.set(key, added);
      added = [];
    } else if (!base.has(key)) added.push(item);
  }
  const kept = [...mine].filter(([key]) => theirs.has(key) || !base.has(key));
  return [...kept.flatMap(([key, item]) => [...(addedBefore.get(key) ?? []), item]), ...added];
}
