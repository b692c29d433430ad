import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { scratchFolder } from '#tests/support/workstation.ts';
import { workbookBytes } from '#tests/support/zip.ts';
import { csvText, unescapeFormula } from './csv-writer.ts';
import { itemsOf } from './json-values.ts';
import { readTable } from './read-table.ts';

async function read(name, content, options = {}) {
  const file = join(scratchFolder(), name);
  writeFileSync(file, content);
  const rows = await Array.fromAsync(readTable(file, options).rows);
  return rows.map((row) => ('cells' in row ? { line: row.line, ...Object.fromEntries(row.cells) } : row));
}

const withoutLines = (rows) => rows.map(({ line: _line, ...cells }) => cells);

describe('delimited files', () => {
  const CLEAN = [
    { id: '1', reply: 'Yes, "today"\nor not; ever', label: 'pass' },
    { id: '2', reply: '환불', label: '' },
  ];
  const body = 'id,reply,label\n1,"Yes, ""today""\nor not; ever",pass\n2,환불,\n';

  const SAVED = {
    clean: body,
    'byte-order mark': `\uFEFF${body}`,
    'title rows': `Replies, March\n\nExported by hand\n${body}`,
    'code fence': `\`\`\`csv\n${body}\`\`\``,
    'padded title': `Replies,,\n,,\n${body}`,
    semicolons: 'sep=;\nid;reply;label\n1;"Yes, ""today""\nor not; ever";pass\n2;환불;\n',
    tabs: 'id\treply\tlabel\n1\t"Yes, ""today""\nor not; ever"\tpass\n2\t환불\t',
    'empty rows and a repeated header': body.replace('\n2,', '\n\n,,\nid,reply,label\r\n2,'),
    'trailing separators': 'id,reply,label,\n1,"Yes, ""today""\nor not; ever",pass,\n2,환불,,\n',
    'spaces after separators': 'id, reply, label\n1, "Yes, ""today""\nor not; ever", pass\n2, 환불, \n',
  };

  test.each(Object.keys(SAVED))('%s gives the same rows', async (way) => {
    expect(withoutLines(await read('a.csv', SAVED[way]))).toEqual(CLEAN);
  });

  test('names bad rows by their line, past cells that span lines', async () => {
    expect(
      await read('a.csv', 'a,b\r\n"x\r\ny",1\r\nshort\r\n1,2,3\r\n4,5\r\nTotal,\r\n"open,6\r\n7,8'),
    ).toEqual([
      { line: 2, a: 'x\r\ny', b: '1' },
      { line: 4, problem: 'has 1 cell where the header has 2' },
      { line: 5, problem: 'has 3 cells where the header has 2' },
      { line: 6, a: '4', b: '5' },
      { line: 7, problem: expect.stringContaining('totals') },
      { line: 8, problem: expect.stringContaining('never closed') },
    ]);
  });

  test('a single column keeps its header', async () => {
    expect(withoutLines(await read('a.csv', 'prompt\none\n"two, three"\nfour; five\nsix\n'))).toEqual(
      ['one', 'two, three', 'four; five', 'six'].map((prompt) => ({ prompt })),
    );
  });

  test('another encoding is refused until it is named', async () => {
    const bytes = Buffer.from('a,b\ncafé,1\n', 'latin1');
    await expect(read('a.csv', bytes)).rejects.toThrow('not UTF-8');
    expect(await read('a.csv', bytes, { encoding: 'windows-1252' })).toEqual([
      { line: 2, a: 'café', b: '1' },
    ]);
  });

  test('written cells never start a formula, and read back as they were', async () => {
    const text = fc.string({ unit: fc.constantFrom(...'=+-@\'",\n\r\ta '.split('')), maxLength: 6 });
    const cells = fc.sample(text, 500);
    const rows = await read('a.csv', await csvText([['n', 'cell'], ...cells.map((cell, n) => [n, cell])]));
    expect(rows.filter((row) => /^[=+\-@\t\r]/.test(row['cell']))).toEqual([]);
    expect(rows.map((row) => unescapeFormula(row['cell']))).toEqual(cells);
  });
});

describe('JSON files', () => {
  const ROWS = ['{"id": 930711845526071813, "text": "a]\\"", "2": false}', '{"text": NaN}', '{"text": ""}'];
  const EXPECTED = [
    { id: { json: '930711845526071813' }, text: 'a]"', 2: { json: 'false' } },
    { problem: expect.stringContaining('not valid JSON') },
    { text: '' },
  ];

  test.each([
    ['a.jsonl', `${ROWS.join('\r\n')}\n\n`, 1],
    ['a.json', ROWS.join('\n'), 1],
    ['a.json', `[\n${ROWS.join(',\n')}\n]`, 2],
    ['a.jsonl', `[${ROWS.join(',\n')}]`, 1],
    ['a.json', `{"meta": {"rows": []}, "data": [${ROWS.join(',\n')}], "more": [{"a": 1}]}`, 1],
    ['a.json', `{"results": {"prompts": [{}],\n"results": [${ROWS.join(',\n')}]}}`, 2],
  ])('%s in layout %#', async (name, content, first) => {
    expect(await read(name, content)).toEqual(
      EXPECTED.map((row, index) => ({ line: first + index, ...row })),
    );
  });

  test('a file that is cut short says so', async () => {
    expect(await read('a.json', '[{"a": "1"},\n{"a": "2')).toEqual([
      { line: 1, a: '1' },
      { line: 2, problem: expect.stringContaining('never closed') },
    ]);
  });

  test('items are the same wherever the chunks end', () =>
    fc.assert(
      fc.asyncProperty(fc.array(fc.jsonValue()), fc.integer({ min: 1, max: 9 }), async (items, size) => {
        const text = JSON.stringify({ rows: items }, null, 1);
        const chunks = text.match(new RegExp(`[^]{1,${size}}`, 'g'))!;
        const cut = await Array.fromAsync(itemsOf(ReadableStream.from(chunks)));
        expect(cut.map((item) => JSON.parse(item['source']))).toEqual(JSON.parse(text).rows);
      }),
    ));
});

test('a workbook gives its fullest sheet, with every digit', async () => {
  const bytes = await workbookBytes({
    Notes: [['Read me']],
    Replies: [['March'], [], ['id', 'score', 'reply'], [930711845526071813n, 0.1, ' Hello'], [2n, true]],
  });
  expect(await read('a.xlsx', bytes)).toEqual([
    { line: 4, id: '930711845526071813', score: '0.1', reply: ' Hello' },
    { line: 5, id: '2', score: 'true', reply: '' },
  ]);
  await expect(read('a.xlsx', 'id,reply')).rejects.toThrow('not a readable xlsx workbook');
});

test("a workbook's times are those that were typed", async () => {
  const times = ['2026-12-15T08:30:00', '2026-12-15T00:10:00', '2026-12-15T23:59:59', '2026-12-15'];
  const rows = times.map((time) => [new Date(time.includes('T') ? `${time}Z` : time)]);
  const bytes = await workbookBytes({ Runs: [['started'], ...rows] });
  expect(await read('a.xlsx', bytes)).toMatchObject(times.map((started) => ({ started })));
});
