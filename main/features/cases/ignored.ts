const MOST_NAMED = 20;

function* droppedPaths(sent: unknown, kept: unknown, path: string): Generator<string> {
  if (typeof sent !== 'object' || typeof kept !== 'object' || !sent || !kept) return;
  for (const [key, value] of Object.entries(sent)) {
    const inner = Array.isArray(sent) ? `${path}[${key}]` : path ? `${path}.${key}` : key;
    if (!Object.hasOwn(kept, key)) yield inner;
    else if (typeof value === 'object') yield* droppedPaths(value, Reflect.get(kept, key), inner);
  }
}

/** The fields of a body that validation dropped, if any. A product's case is stored all the same. */
export function ignoredIn(sent: unknown, kept: unknown): string[] | undefined {
  const paths = [...droppedPaths(sent, kept, '').take(MOST_NAMED)];
  return paths.length > 0 ? paths : undefined;
}
