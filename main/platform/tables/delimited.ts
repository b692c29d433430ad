import { pipeline, Readable } from 'node:stream';
import { type CsvError, type Options, parse } from 'csv-parse';
import { parse as parseText } from 'csv-parse/sync';
import { commonest, type GridLine, HEAD_RECORDS, rowsOfGrid } from './grid.ts';
import {
  type BadRow,
  ROW_LIMIT,
  ROW_LIMIT_TEXT,
  type Row,
  type TableFacts,
  type TableOptions,
} from './table.ts';
import { headOf, textOf } from './text.ts';

const DELIMITERS = [',', '\t', ';', '|'];
const LINE_BREAK = /\r\n?|\n/g;

// Tab-separated files are often written with no quoting at all, so a stray quote is just text.
const LENIENT: Options = {
  relax_quotes: true,
  relax_column_count: true,
  skip_records_with_error: true,
  record_delimiter: ['\r\n', '\n', '\r'],
};

const headRecords = (head: string, options: Options): string[][] =>
  parseText(head, { ...LENIENT, ...options, to: HEAD_RECORDS });

/** How many records a delimiter splits into the same number of cells, and that number. */
function fit(head: string, delimiter: string): { records: number; width: number } {
  const widths = headRecords(head, { delimiter, skip_empty_lines: true }).map((cells) => cells.length);
  const width = commonest(widths.filter((each) => each > 1));
  return { records: widths.filter((each) => each === width).length, width };
}

function layoutOf(head: string, usual: string): Options {
  const [best] = [usual, ...DELIMITERS]
    .map((delimiter) => ({ delimiter, ...fit(head, delimiter) }))
    .sort((a, b) => b.records - a.records || b.width - a.width);
  const lines = headRecords(head, { delimiter: best!.delimiter, skip_empty_lines: true });
  // A file of one column has a semicolon here and there, but not in most of its lines.
  const delimiter = best!.records * 3 >= lines.length ? best!.delimiter : usual;
  const header = lines.find((cells) => cells.length > 1);
  const isSpaced = delimiter !== '\t' && !!header?.slice(1).every((cell) => cell.startsWith(' '));
  return { delimiter, ltrim: isSpaced };
}

/** How many lines of the file a record takes. */
const heightOf = (cells: string[]): number =>
  cells.reduce((lines, cell) => lines + (cell.match(LINE_BREAK)?.length ?? 0), 1);

async function* gridOf(text: AsyncIterable<string>, layout: Options): AsyncGenerator<GridLine | BadRow> {
  let fault: CsvError | undefined;
  const parser = parse({
    ...LENIENT,
    ...layout,
    max_record_size: ROW_LIMIT,
    on_skip: (error) => void (fault ??= error),
  });
  let line = 1;
  // A failure to read destroys the parser, and so surfaces in the loop.
  for await (const cells of pipeline(Readable.from(text), parser, () => {}) as AsyncIterable<string[]>) {
    if (fault?.code === 'CSV_MAX_RECORD_SIZE') break;
    yield { line, cells };
    line += heightOf(cells);
  }
  if (!fault) return;
  const cause =
    fault.code === 'CSV_MAX_RECORD_SIZE'
      ? `is over ${ROW_LIMIT_TEXT} long`
      : 'opens a quote that is never closed';
  yield { line, problem: `${cause}, so nothing from here on could be read` };
}

export async function* readDelimited(
  file: string,
  usualDelimiter: string,
  { encoding }: TableOptions,
  facts: TableFacts,
): AsyncGenerator<Row | BadRow> {
  const text = await headOf(file, encoding);
  const layout = layoutOf(text, usualDelimiter);
  let line = 1;
  const head: GridLine[] = [];
  for (const cells of headRecords(text, layout)) {
    head.push({ line, cells });
    line += heightOf(cells);
  }
  yield* rowsOfGrid(gridOf(textOf(file, encoding, facts), layout), head, facts);
}
