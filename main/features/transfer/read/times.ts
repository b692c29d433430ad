import { readTime } from '#platform/tables/dates.ts';
import { cellText } from '#platform/tables/table.ts';
import type { DateOrder, ImportPlan } from '#shared/contracts/transfer/transfer.ts';
import { badField, Refusal } from '#shared/errors.ts';
import { openSource } from './open.ts';
import type { Source } from './source.ts';

/** A file with no doubtful date among so many is not read to its end. */
const DATES_TO_TRUST = 1000;
const NO_TIME = /^(|null|none|nan|nat|na|n\/a|#n\/a|[-–—])$/i;

const quoted = (cell: string): string => JSON.stringify(cell.slice(0, 40));

/** The time in a cell of this column, or undefined for an empty one. */
export function timeOf(column: string, cell: string, order: DateOrder | undefined): number | undefined {
  if (NO_TIME.test(cell)) return undefined;
  const readings = readTime(cell);
  const [first, second] = order ? [readings[order]] : Object.values(readings);
  if (!order && first !== second)
    throw badField(`"${column}"`, `is ${quoted(cell)}. Say whether the day or the month comes first`);
  if (first !== undefined) return first;
  const how = order ? `, with the ${order.replace('-', ' ')}` : '';
  throw badField(
    `"${column}"`,
    `is ${quoted(cell)}, which is no date${how}. Write it like 2024-01-31 14:30+01:00`,
  );
}

/** The order that the time column's own dates prove, as 31/01/2024 does. Undefined if none depends on it. */
export async function dateOrderOf(source: Source, plan: ImportPlan): Promise<DateOrder | undefined> {
  const { name } = plan.columns.find(({ use }) => use === 'time')!;
  const examples = new Map<DateOrder | 'either', string>();
  let dates = 0;
  for await (const row of (await openSource(source, plan)).rows) {
    const cell = 'cells' in row ? cellText(row.cells.get(name) ?? '') : '';
    if (cell === '') continue;
    if (++dates > DATES_TO_TRUST && examples.size === 0) break;
    const { 'day-first': dayFirst, 'month-first': monthFirst } = readTime(cell);
    if (dayFirst === monthFirst) continue;
    let order: DateOrder | 'either' = 'either';
    if (dayFirst === undefined) order = 'month-first';
    if (monthFirst === undefined) order = 'day-first';
    if (!examples.has(order)) examples.set(order, `${quoted(cell)} on line ${row.line}`);
  }
  const proven = [...examples.keys()].filter((order) => order !== 'either');
  if (examples.size === 0 || proven.length === 1) return proven[0];
  const doubt =
    proven.length === 0
      ? `${examples.get('either')}, which can be read in two ways`
      : `both ${examples.get('day-first')} and ${examples.get('month-first')}`;
  throw new Refusal(400, `"${name}" has ${doubt}. Say whether the day or the month comes first.`, {
    code: 'date_order',
  });
}
