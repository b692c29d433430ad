export const DECIMAL_MARKS = ['point', 'comma', 'unknown'] as const;

/** How a table writes its decimals, as far as its own cells show. */
export type DecimalMark = (typeof DECIMAL_MARKS)[number];

/** A leading zero makes a code, such as `007`, and no number. */
const WITH_POINT =
  /^(?:0|[1-9]\d*|[1-9]\d{0,2}(?:[, \u00a0\u202f'’]\d{3})+|(?=\.\d))(?:\.\d+)?(?:e[+-]?\d+)?$/i;
const WITH_COMMA = /^(?:0|[1-9]\d*|[1-9]\d{0,2}(?:[. \u00a0\u202f'’]\d{3})+)(?:,\d+)?(?:e[+-]?\d+)?$/i;
const SIGN_AND_PERCENT = /^([+−-]?)([\d.].*?)\s?(%?)$/;
const FULL_WIDTH = /[！-～]/g;
/** A double keeps this many digits, so a longer run of them is an id. */
const LONG_ID = /^\d{16,}$/;

function digitsOf(body: string, mark: DecimalMark): string | undefined {
  const byPoint = WITH_POINT.test(body) ? body.replace(/[^\d.e+-]/gi, '') : undefined;
  const byComma = WITH_COMMA.test(body) ? body.replace(/[^\d,e+-]/gi, '').replace(',', '.') : undefined;
  if (mark === 'comma') return byComma ?? byPoint;
  // Only a table's other cells can say whether 1,234 is about one or about a thousand.
  if (mark === 'unknown' && byPoint && byComma && body.includes(',')) return undefined;
  return byPoint ?? byComma;
}

/** The number that a cell shows, such as `0,85`, `85%` or `1,234.5`, if it shows just one. */
export function numberInCell(cell: string, mark: DecimalMark = 'unknown'): number | undefined {
  const plain = cell.trim().replace(FULL_WIDTH, (character) => character.normalize('NFKC'));
  const [, sign, body, percent] = SIGN_AND_PERCENT.exec(plain) ?? [];
  const digits = body && digitsOf(body, mark);
  if (!digits || LONG_ID.test(digits)) return undefined;
  // Dividing by 100 would make 0.07 of 7%, but 0.011000000000000001 of 1.1%.
  const size = Number(percent ? `${digits}e-2` : digits);
  if (!Number.isFinite(size)) return undefined;
  return sign && sign !== '+' && size > 0 ? -size : size;
}
