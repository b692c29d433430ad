/**
 * Writes an object as JSON, a piece at a time. A field that yields batches of items becomes one
 * array of them, so a long list is never held whole.
 */
export async function* streamJson(fields: Record<string, unknown>): AsyncGenerator<string> {
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  yield '{';
  for (const [index, [name, value]] of given.entries()) {
    yield `${index > 0 ? ',' : ''}${JSON.stringify(name)}:`;
    if (isBatches(value)) yield* streamArray(value);
    else yield JSON.stringify(value);
  }
  yield '}';
}

function isBatches(value: unknown): value is AsyncIterable<unknown[]> {
  return typeof value === 'object' && value !== null && Symbol.asyncIterator in value;
}

async function* streamArray(batches: AsyncIterable<unknown[]>): AsyncGenerator<string> {
  let written = 0;
  yield '[';
  for await (const batch of batches) {
    yield batch.map((item) => `${written++ > 0 ? ',' : ''}${JSON.stringify(item)}`).join('');
  }
  yield ']';
}
