import fc from 'fast-check';
import { expect, test } from 'vitest';
import { listAll, textCase } from '#tests/support/client.ts';
import { testWorkstation } from '#tests/support/workstation.ts';

const TEXTS = ['small', 'Small', 'é "q" \\ [*]', '', '3', 'true'];
const NUMBERS = [-1, 0, 0.5, 1, 3];
const NAMES = ['x', 'y z', 'q"[0]'];
const VERDICTS = ['pass', 'fail'];
const WORDS = ['red', 'green'];

const maybe = (values) => fc.constantFrom(undefined, ...values);
const row = fc.record({
  context: fc.record(
    Object.fromEntries(NAMES.map((name) => [name, maybe([...TEXTS, ...NUMBERS, true, false])])),
  ),
  label: maybe(VERDICTS),
  product: maybe(VERDICTS),
  word: fc.constantFrom(...WORDS),
});

const literal = fc.constantFrom(...TEXTS, ...NUMBERS.map(String), 'false');
const comparison = fc.oneof(
  fc.record({
    name: fc.constantFrom(...NAMES),
    operator: fc.constantFrom('=', '!=', '<', '<=', '>', '>=', 'in', 'is missing'),
    values: fc.tuple(literal, literal),
  }),
  fc.record({
    name: fc.constantFrom(...NAMES),
    operator: fc.constant('contains'),
    values: fc.tuple(fc.constantFrom('MAL', 'É', '[*', '"', '?', '3')),
  }),
  fc.record({
    name: fc.constantFrom('label', 'product'),
    operator: fc.constantFrom('=', '!=', 'is missing'),
    values: fc.tuple(fc.constantFrom(...VERDICTS)),
  }),
);

function written({ name, operator, values }) {
  const quoted = values.map((value) => JSON.stringify(value));
  const rest = { 'is missing': '', in: `(${quoted.join(', ')})` }[operator] ?? quoted[0];
  return `\`${name}\` ${operator} ${rest}`;
}

const valueOf = (each, name) => (NAMES.includes(name) ? each.context[name] : each[name]);

function holds(each, { name, operator, values }) {
  const value = valueOf(each, name);
  if (value === undefined || operator === 'is missing')
    return value === undefined && operator === 'is missing';
  const [first] = values;
  if (operator === '=' || operator === '!=') return (String(value) === first) === (operator === '=');
  if (operator === 'in') return values.includes(String(value));
  if (operator === 'contains')
    return typeof value !== 'boolean' && String(value).toLowerCase().includes(first.toLowerCase());
  const bound = /^-?\d/.test(first) ? Number(first) : first;
  const own = typeof bound === 'number' && value === '3' ? 3 : value;
  if (typeof own !== typeof bound) return false;
  return { '<': own < bound, '<=': own <= bound, '>': own > bound, '>=': own >= bound }[operator];
}

function inOrder(rows, sort) {
  const name = sort.replace(/^-/, '');
  const keyOf = (each) =>
    typeof valueOf(each, name) === 'boolean' ? Number(valueOf(each, name)) : valueOf(each, name);
  const rankOf = (each) => ['number', 'string', 'undefined'].indexOf(typeof keyOf(each));
  const direction = sort === name ? 1 : -1;
  const byKey = (a, b) => direction * (Number(keyOf(a) > keyOf(b)) - Number(keyOf(a) < keyOf(b)));
  return rows.toSorted((a, b) => rankOf(a) - rankOf(b) || byKey(a, b));
}

test('a list, its count and its breakdown are what a plain filter in memory gives', async () => {
  const { api, owner } = await testWorkstation();
  const rows = fc.sample(row, { numRuns: 80, seed: 17 }).map((each, index) => ({ ...each, id: `c${index}` }));
  const cases = rows.map(({ id, word, context, product }) =>
    textCase(id, word, { context, judgment: product && { rubricVersion: 1, verdict: product } }),
  );
  await api.post('/api/v1/cases/batch', { cases });
  for (const { id, label } of rows)
    if (label) await api.post(`/api/v1/cases/${id}/labels`, { verdict: label });

  const sorts = [...NAMES, 'label'].flatMap((name) => [name, `-${name}`]);
  const queries = fc.record({
    comparisons: fc.array(comparison, { maxLength: 2 }),
    word: maybe(WORDS),
    sort: maybe(sorts),
    isTyped: fc.boolean(),
  });
  await fc.assert(
    fc.asyncProperty(queries, async ({ comparisons, word = '', sort = '', isTyped }) => {
      const where = comparisons.map(written).join(' and ');
      const filter = isTyped ? { q: `${where} ${word}` } : { where, q: word };
      const matches = rows
        .filter((each) => each.word.startsWith(word) && comparisons.every((one) => holds(each, one)))
        .reverse();
      const expected = (sort ? inOrder(matches, sort) : matches).map((each) => each.id);
      expect(await listAll(api, { ...filter, sort, limit: '25' })).toEqual(expected);

      const search = new URLSearchParams(filter);
      expect((await owner.get(`/api/app/case-count?${search}`)).body.count).toBe(matches.length);
      const { groups } = (await api.get(`/api/v1/breakdown?by=x&${search}`)).body;
      const byValue = Map.groupBy(matches, (each) => each.context.x ?? null);
      expect(new Map(groups.map((group) => [group.value, [group.cases, group.label.fail]]))).toEqual(
        new Map(
          Array.from(byValue, ([value, some]) => [
            value,
            [some.length, some.filter((each) => each.label === 'fail').length],
          ]),
        ),
      );
    }),
    { numRuns: 200 },
  );
});
