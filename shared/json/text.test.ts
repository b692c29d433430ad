import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseJson, stringifyJson, toJsonText } from './text.ts';

test('a verbatim value keeps its digits and key order, and loses only spacing', () => {
  const source = '{"n": 1, "data": { "2": 930711845526071813, "1": [1.0, 1e3, -0], "s": "a  b" }}';
  expect(parseJson(source, ['data'])).toEqual({
    n: 1,
    data: '{"2":930711845526071813,"1":[1.0,1e3,-0],"s":"a  b"}',
  });
});

test('a key is recognised behind escapes, and never inside a string', () => {
  expect(parseJson(String.raw`{"d\u0061ta":false,"text":"\"data\": 1\\"}`, ['data'])).toEqual({
    data: 'false',
    text: '"data": 1\\',
  });
});

test('a key is verbatim only at its own path', () => {
  const source = '{"parts":[{"resources":{"data":"media:1"}},{"data":{"parts":[]}}],"data":"plain"}';
  const parsed = parseJson(source, ['parts.data']);
  expect(parsed).toEqual({
    parts: [{ resources: { data: 'media:1' } }, { data: '{"parts":[]}' }],
    data: 'plain',
  });
  expect(stringifyJson(parsed, ['parts.data'])).toBe(source);
});

test('escaped text becomes readable, and half a surrogate pair becomes U+FFFD', () => {
  expect(parseJson(String.raw`{"data":"\ud55c\ud83d","text":"a\ud83d"}`, ['data'])).toEqual({
    data: '"한\ufffd"',
    text: 'a\ufffd',
  });
});

test.each(['{"data":}', '{"data":1 2}', '{"data":NaN}', '{"data":[1}', '{"data":"a', '{"data":1]'])(
  '%s is refused',
  (source) => {
    expect(() => parseJson(source, ['data'])).toThrow(SyntaxError);
  },
);

test('deep nesting is refused, inside a verbatim value too', () => {
  const deep = '['.repeat(200) + ']'.repeat(200);
  for (const parse of [
    () => parseJson(deep),
    () => parseJson(`{"data":${deep}}`, ['data']),
    () => toJsonText(deep),
  ]) {
    expect(parse).toThrow('nested more than 128 levels');
  }
});

test('any value survives parsing and writing, however it was indented', () => {
  fc.assert(
    fc.property(fc.jsonValue(), fc.jsonValue(), fc.nat(4), (data, other, indent) => {
      const value = { list: [{ data }], other };
      const parsed = parseJson(JSON.stringify(value, null, indent), ['list.data']);
      expect(stringifyJson(parsed, ['list.data'])).toBe(JSON.stringify(value));
    }),
  );
});
