export type CsvCell = string | number | boolean | null | undefined;

/** Makes Excel read a file as UTF-8. */
export const BYTE_ORDER_MARK = '\uFEFF';

// Apostrophes already in front of a formula get one more, so that escaping can be reversed.
const FORMULA = /^'*[=+\-@\t\r＝＋－＠]/;

/** Rows as CSV text, in which a spreadsheet runs nothing. The text of several calls may be joined. */
export async function csvText(rows: readonly (readonly CsvCell[])[]): Promise<string> {
  const { stringify } = await import('csv-stringify/sync');
  return stringify(rows as CsvCell[][], {
    record_delimiter: 'windows',
    quoted_match: /[\r\n]/,
    cast: { boolean: String, string: (text) => (FORMULA.test(text) ? `'${text}` : text) },
  });
}

/** A cell that `csvText` wrote, as it was before. */
export function unescapeFormula(cell: string): string {
  return cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell;
}
