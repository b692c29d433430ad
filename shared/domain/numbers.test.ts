import { expect, test } from 'vitest';
import { numberInCell } from './numbers.ts';
import { parseTime } from './times.ts';

test.each([
  ['0.85', 0.85],
  [' 0,85 ', 0.85],
  ['0,812', 0.812],
  ['85%', 0.85],
  ['1,1 %', 0.011],
  ['−3', -3],
  ['.5', 0.5],
  ['０．８５', 0.85],
  ['1e-3', 0.001],
  ['1,234.5', 1234.5],
  ['1.234,5', 1234.5],
  ['1 234,5', 1234.5],
  ['1,234,567', 1234567],
  ['1.234', 1.234],
])('%s is the number %d', (cell, number) => {
  expect(numberInCell(cell)).toBe(number);
});

test.each([
  '007',
  '93071184552607181300',
  '1,234',
  '1.2.3',
  '1,2,3',
  '2027-01-04',
  '10:30',
  '0x10',
  '10²',
  '1e999',
  '',
  '-',
  '.',
  'NaN',
])('"%s" stays text', (cell) => {
  expect(numberInCell(cell)).toBeUndefined();
});

test("a table's decimal mark decides what could be a thousand", () => {
  expect([
    numberInCell('1,234', 'point'),
    numberInCell('1,234', 'comma'),
    numberInCell('1.234', 'comma'),
  ]).toEqual([1234, 1.234, 1234]);
});

test('a time is ISO 8601, and in UTC unless it says otherwise', () => {
  const noon = Date.UTC(2027, 0, 4, 12);
  const spellings = [
    '2027-01-04T12:00',
    '2027-01-04 12:00:00.000123Z',
    '2027-01-04T13:00:00+01:00',
    '2027-01-04T07:00-0500',
  ];
  expect(spellings.map(parseTime)).toEqual(spellings.map(() => noon));
  expect(['2027-02-30', '04/01/2027', '2027-01-04T25:00', '1'].map(parseTime)).toEqual([
    undefined,
    undefined,
    undefined,
    undefined,
  ]);
});
