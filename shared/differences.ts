import { fieldInWords } from './plain-words.ts';
import { canonicalJson } from './starting-point.ts';

export interface Difference {
  name: string;
  /** Empty for what was added. */
  before: string;
  /** Empty for what was removed. */
  after: string;
}

type Fields = Record<string, unknown>;

const isNested = (value: unknown): value is Fields => typeof value === 'object' && value !== null;

function inWords(value: unknown): string {
  if (Array.isArray(value)) return value.map(inWords).join(', ');
  if (isNested(value)) {
    const given = Object.entries(value).filter(([, field]) => field != null && field !== '');
    return given.map(([name, field]) => `${fieldInWords(name)}: ${inWords(field)}`).join(' · ');
  }
  if (typeof value === 'boolean') return value ? 'Yes' : 'No';
  return String((value as string | number | null | undefined) ?? '');
}

/** The items of one list that the other lacks, by their places. */
function itemsOnlyIn(list: unknown[], other: unknown[]): Map<number, unknown> {
  const unmatched = Map.groupBy(other, canonicalJson);
  return new Map(
    [...list.entries()].filter(([, item]) => unmatched.get(canonicalJson(item))?.pop() === undefined),
  );
}

function listDifferences(before: unknown[], after: unknown[], path: string): Difference[] {
  const removed = itemsOnlyIn(before, after);
  const added = itemsOnlyIn(after, before);
  const places = [...new Set([...removed.keys(), ...added.keys()])].sort((a, b) => a - b);
  if (places.length === 0) return [{ name: fieldInWords(path), before: '', after: 'Put in another order' }];
  return places.map((place) => ({
    name: fieldInWords(`${path}[${place}]`),
    before: inWords(removed.get(place)),
    after: inWords(added.get(place)),
  }));
}

/** What changed between two states of an edited thing, field by field and item by item. */
export function differencesOf(before: unknown, after: unknown, path = ''): Difference[] {
  if (canonicalJson(before) === canonicalJson(after)) return [];
  if (Array.isArray(before) || Array.isArray(after)) {
    return listDifferences((before ?? []) as unknown[], (after ?? []) as unknown[], path);
  }
  if (isNested(before) || isNested(after)) {
    const [was, now] = [before ?? {}, after ?? {}] as [Fields, Fields];
    return Object.keys({ ...now, ...was }).flatMap((name) =>
      differencesOf(was[name], now[name], path ? `${path}.${name}` : name),
    );
  }
  const difference = { name: fieldInWords(path), before: inWords(before), after: inWords(after) };
  return difference.before === difference.after ? [] : [difference];
}
