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

function numbering(): { next: number; number(cells: string[]): GridLine } {
  return {
    next: 1,
    number(cells) {
      const line = this.next++;
      for (const cell of cells) {
        if (cell.includes('\n') || cell.includes('\r')) this.next += cell.match(LINE_BREAK)!.length;
      }
      return { line, cells };
    },
  };
}

async function* gridOf(text: AsyncIterable<string>, layout: Options): AsyncGenerator<GridLine | BadRow> {
  let fault: CsvError | undefined;
  const parser = parse({
    ...LENIENT,
    ...layout,
    max_record_size: ROW_LIMIT,
    on_skip: (error) => void (fault ??= error),
  });
  const lines = numbering();
  // A failure to read destroys the parser, and so surfaces in the loop.
  for await (const cells of pipeline(Readable.from(text), parser, () => {})) {
    if (fault?.code === 'CSV_MAX_RECORD_SIZE') break;
    yield lines.number(cells as string[]);
  }
  if (!fault) return;
  const cause =
    fault.code === 'CSV_MAX_RECORD_SIZE'
      ? `is over ${ROW_LIMIT_TEXT} long`
      : 'opens a quote that is never closed';
  yield { line: lines.next, problem: `${cause}, so nothing from here on could be read` };
}

export async function* readDelimited(
  file: string,
  usualDelimiter: string,
  { encoding }: TableOptions,
  facts: TableFacts,
): AsyncGenerator<Row | BadRow> {
  const text = await headOf(file, encoding);
  const layout = layoutOf(text, usualDelimiter);
  const lines = numbering();
  const head = headRecords(text, layout).map((cells) => lines.number(cells));
  yield* rowsOfGrid(gridOf(textOf(file, encoding, facts), layout), head, facts);
}
