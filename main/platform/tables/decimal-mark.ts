import type { DecimalMark } from '#shared/domain/numbers.ts';

const NUMBER = /^[-+−]?(?<digits>\d[\d.,]*\d)(?:e[-+]?\d+)?\s?%?$/i;
/** Both a group of thousands and three decimals. */
const UNCLEAR = /^[1-9]\d{0,2}[.,]\d{3}$/;
const WITH_POINT = /^(\d+|\d{1,3}(,\d{3})+)\.\d+$/;
const WITH_COMMA = /^(\d+|\d{1,3}(\.\d{3})+),\d+$/;

/** The mark that a table's numbers show. If they show neither or both, it gives a cell that depends on it. */
export function decimalMarkOf(cells: Iterable<string>): { decimalMark: DecimalMark; unclearNumber?: string } {
  const shown = new Set<DecimalMark>();
  let unclearNumber: string | undefined;
  for (const cell of cells) {
    const digits = NUMBER.exec(cell.trim())?.groups!.digits ?? '';
    if (UNCLEAR.test(digits)) unclearNumber ??= digits;
    else if (WITH_POINT.test(digits)) shown.add('point');
    else if (WITH_COMMA.test(digits)) shown.add('comma');
  }
  return shown.size === 1 ? { decimalMark: [...shown][0]! } : { decimalMark: 'unknown', unclearNumber };
}
