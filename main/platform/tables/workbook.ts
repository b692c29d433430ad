import readWorkbook, { type Sheet } from 'read-excel-file/node';
import { Refusal } from '#shared/errors.ts';
import { MB } from '#shared/units.ts';
import { HEAD_RECORDS, rowsOfGrid } from './grid.ts';
import { type BadRow, type Row, type TableFacts, type TableOptions, withShare } from './table.ts';
import { openZip } from './zip.ts';

/** A workbook keeps its text in one shared list, so it is read whole. */
const UNPACKED_MEGABYTES = 256;

export async function* readSheet(
  file: string,
  options: TableOptions,
  facts: TableFacts,
): AsyncGenerator<Row | BadRow> {
  const sheets = await sheetsOf(file);
  const chosen =
    options.sheet === undefined
      ? sheets.toSorted((a, b) => b.data.length - a.data.length)[0]
      : sheets.find(({ sheet }) => sheet.toLowerCase() === options.sheet!.toLowerCase());
  facts.sheets = sheets.map(({ sheet }) => sheet);
  if (!chosen)
    throw new Refusal(400, `The workbook has no such sheet. Its sheets are: ${facts.sheets.join(', ')}`);
  facts.sheet = chosen.sheet;
  if (sheets.length > 1)
    facts.notes.push(`Of the workbook's ${sheets.length} sheets, "${chosen.sheet}" is read.`);

  const grid = chosen.data.map((cells, index) => ({ line: index + 1, cells: cells.map(shown) }));
  yield* rowsOfGrid(withShare(grid, facts), grid.slice(0, HEAD_RECORDS), facts);
}

async function sheetsOf(file: string): Promise<Sheet<string>[]> {
  using zip = await openZip(file, 'xlsx workbook');
  if (zip.bytes > UNPACKED_MEGABYTES * MB) {
    throw new Refusal(
      400,
      `The workbook unpacks to more than ${UNPACKED_MEGABYTES} MB. Save it as CSV, which has no such limit.`,
    );
  }
  try {
    return await readWorkbook<string>(file, { trim: false, parseNumber: numberText });
  } catch {
    throw new Refusal(
      400,
      'The file is not a readable xlsx workbook. Save it again from its program, or as CSV.',
    );
  }
}

/** Whole numbers keep every digit. Excel saves 0.1 as 0.10000000000000001, and shows the short form. */
function numberText(saved: string): string {
  return /^-?\d+$/.test(saved) ? saved : String(Number(saved));
}

function timeText(time: Date): string {
  // The parser rounds a day's fraction down, which makes 08:30 into 08:29:59.999.
  const meant = time.getUTCMilliseconds() === 999 ? new Date(time.getTime() + 1) : time;
  return meant.toISOString().replace(/(T00:00:00)?\.000Z$|Z$/, '');
}

const shown = (value: unknown): string =>
  value instanceof Date ? timeText(value) : `${(value as string | boolean | null) ?? ''}`;
