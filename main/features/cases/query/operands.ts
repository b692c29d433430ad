import { REGRADE_ID, REGRADE_VERDICT } from '../history/judgments.ts';
import { REVIEWER } from '../history/label-rows.ts';

/** Gives a value a name in the statement, so that no user's text is ever part of the SQL. */
export type Bind = (value: string | number) => string;

/** What a name in a query stands for, as SQL over the case `c`. It is null where the case lacks it. */
export type Operand =
  | { kind: 'text' | 'verdict' | 'time'; sql: string }
  /** A JSON array of the texts of rules. */
  | { kind: 'rules'; sql: string }
  /** With its JSON type, since SQL would take `true` for 1. */
  | { kind: 'field'; sql: string; json: string; type: string };

const ofLabel = (column: string): string =>
  `(SELECT ${column} FROM labels l WHERE l.id = c.label_id AND l.revision = c.revision)`;

/** What every case can be asked, beside its fields. */
export const OWN_OPERANDS = new Map<string, Operand>([
  ['id', { kind: 'text', sql: 'c.external_id' }],
  ['externalId', { kind: 'text', sql: 'c.external_id' }],
  ['createdAt', { kind: 'time', sql: 'c.created_at' }],
  ['label', { kind: 'verdict', sql: "nullif(c.label, 'none')" }],
  ['product', { kind: 'verdict', sql: "nullif(c.product, 'none')" }],
  ['regrade', { kind: 'verdict', sql: `nullif(${REGRADE_VERDICT}, 'none')` }],
  ['reviewer', { kind: 'text', sql: ofLabel(REVIEWER) }],
  ['cited', { kind: 'rules', sql: ofLabel("nullif(l.rules, '[]')") }],
  [
    'broke',
    { kind: 'rules', sql: `(SELECT nullif(broken_rules, '[]') FROM judgments WHERE id = ${REGRADE_ID})` },
  ],
]);

export function fieldOperand(name: string, bind: Bind): Operand {
  const path = bind(`$.${JSON.stringify(name)}`);
  return {
    kind: 'field',
    sql: `(c.fields ->> ${path})`,
    json: `(c.fields -> ${path})`,
    type: `json_type(c.fields, ${path})`,
  };
}
