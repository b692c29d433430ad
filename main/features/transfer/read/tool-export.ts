import type { BadRow, Cell, Row } from '#platform/tables/table.ts';
import type { ColumnUse } from '#shared/contracts/transfer/transfer.ts';

/** Another tool's export, flattened to plain rows. */
export interface ToolExport {
  kind: 'label-studio' | 'promptfoo';
  recognises(row: Row): boolean;
  flatten(row: Row): (Row | BadRow)[];
  /** What the format itself says that a column is for. */
  useOf(column: string, holdsVerdicts: boolean): ColumnUse | undefined;
}

export function parsed(cell: Cell | undefined): unknown {
  return typeof cell === 'object' ? JSON.parse(cell.json) : cell;
}
