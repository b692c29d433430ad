import fc from 'fast-check';
import { expect, test } from 'vitest';
import { textCase } from '#tests/support/client.ts';
import { testWorkstation } from '#tests/support/workstation.ts';
import { parseBody } from './json-body.ts';
import { parseLargeBody } from './large-body.ts';

const VERBATIM = ['context', 'cases.context'];

async function outcomeOf(parse, text) {
  try {
    return await parse(Buffer.from(text), VERBATIM);
  } catch (error) {
    return { refusedWith: (error as { status: number }).status };
  }
}

test('parsing in pieces agrees with parsing at once, on whole and on broken bodies', async () => {
  const key = fc.constantFrom('cases', 'context', 'a"[,\\', '__proto__');
  const member = fc.tuple(
    key,
    fc.oneof(fc.jsonValue(), fc.array(fc.dictionary(key, fc.jsonValue({ maxDepth: 1 })))),
  );
  const slip = fc.constantFrom('', '', '', ',', '"', ']', '}', '[');
  await fc.assert(
    fc.asyncProperty(fc.array(member, { maxLength: 4 }), slip, fc.nat(), async (members, extra, place) => {
      const whole = `{${members.map((pair) => pair.map((part) => JSON.stringify(part, null, 1)).join(':')).join(',')}}`;
      const text = whole.slice(0, place % whole.length) + extra + whole.slice(place % whole.length);
      expect(await outcomeOf(parseLargeBody, text)).toEqual(await outcomeOf(parseBody, text));
    }),
  );
});

test('a large batch keeps its JSON as sent, names a broken case, and is bounded in values', async () => {
  const { api } = await testWorkstation();
  const filler = Array.from({ length: 50 }, (_, index) =>
    JSON.stringify(textCase(`${index}`, 'word '.repeat(9000))),
  );
  const send = (last) => api.post('/api/v1/cases/batch', `{"cases":[${filler.join(',')},${last}]}`);
  const exact = JSON.stringify(textCase('exact')).replace(/}$/, ',"context":{"n":930711845526071813}}');
  expect((await send(exact)).body.results).toHaveLength(51);
  expect((await api.get('/api/v1/cases/exact')).text).toContain('930711845526071813');
  expect((await send('{"a":}')).body.error).toContain('cases[50]');
  expect((await send(`[${'0,'.repeat(1_100_000)}0]`)).status).toBe(413);
  expect((await send(`${'{},'.repeat(110_000)}{}`)).status).toBe(413);
});
