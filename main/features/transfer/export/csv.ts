import type { Store } from '#platform/store/store.ts';
import { type CsvCell, csvText } from '#platform/tables/csv-writer.ts';
import type { CaseView } from '#shared/contracts/cases/cases.ts';
import type { Part } from '#shared/domain/parts.ts';
import { CASE_VERBATIM } from '#shared/json/case-parts.ts';
import { parseJson, stringifyJson } from '#shared/json/text.ts';
import { type ExportBatch, type ExportRow, joinObjects, spliced } from './rows.ts';
import { batchesIn, type Selection } from './selection.ts';

/** Holds, as JSON, all that the other columns cannot. */
export const HISTORY_COLUMN = 'assay history';

const BEFORE_PARTS = ['externalId', 'rubric'];
const AFTER_PARTS = [
  'label',
  'reason',
  'reviewer',
  'product',
  'product reasons',
  'regrade',
  'regrade reasons',
  'context',
];
/** Parts with rarer roles stay in the history column. */
const MOST_PART_COLUMNS = 200;

const ROLES = `
  SELECT DISTINCT (SELECT group_concat(part.value ->> 'role', ' ') FROM json_each(r.parts) part)
  FROM json_each(?) ids CROSS JOIN cases c ON c.id = ids.value
  CROSS JOIN revisions r ON r.case_id = c.id AND r.revision = c.revision`;

/** A column for each part of one case. Roles hold no space, so a name with one clashes with none. */
function columnsFor(roles: readonly string[]): string[] {
  return roles.map((role, index) => {
    const earlier = roles.slice(0, index).filter((other) => other === role).length;
    const name = [...BEFORE_PARTS, ...AFTER_PARTS].includes(role) ? `${role} part` : role;
    return earlier > 0 ? `${name} ${earlier + 1}` : name;
  });
}

async function partColumns(store: Store, selection: Selection): Promise<string[]> {
  const columns = new Set<string>();
  for await (const ids of batchesIn(store, selection)) {
    for (const roles of store.column<string>(ROLES, JSON.stringify(ids))) {
      for (const column of columnsFor(roles.split(' '))) columns.add(column);
    }
    if (columns.size >= MOST_PART_COLUMNS) break;
  }
  return [...columns].slice(0, MOST_PART_COLUMNS);
}

function splitPart(part: Part): [content: string, outline: object] {
  if (part.type === 'text') return [part.text, { ...part, text: undefined }];
  return part.type === 'json'
    ? [part.data, { ...part, data: undefined }]
    : [part.url, { ...part, url: undefined }];
}

function cellsOf({ view: text, history }: ExportRow, columns: readonly string[]): CsvCell[] {
  const { externalId, rubric, revision, createdAt, renders, context, parts, label, product, regrade } =
    parseJson(text, CASE_VERBATIM) as CaseView;
  const contents: CsvCell[] = columns.map(() => '');
  const outlines = columnsFor(parts.map(({ role }) => role)).map((column, index) => {
    if (!columns.includes(column)) return parts[index];
    const [content, outline] = splitPart(parts[index]!);
    contents[columns.indexOf(column)] = content;
    return { ...outline, column };
  });
  const rest = { revision, createdAt, parts: outlines, renders, label: label && { verdict: label.verdict } };
  return [
    externalId,
    rubric,
    ...contents,
    label?.verdict,
    label?.reason,
    label?.reviewer,
    product?.verdict,
    product?.reasons.join('\n'),
    regrade?.verdict,
    regrade?.reasons.join('\n'),
    context === 'null' ? '' : context,
    joinObjects(stringifyJson(rest, CASE_VERBATIM), history),
  ];
}

export async function* csvLines(
  store: Store,
  selection: Selection,
  batches: AsyncIterable<ExportBatch>,
): AsyncGenerator<string> {
  const columns = await partColumns(store, selection);
  yield await csvText([[...BEFORE_PARTS, ...columns, ...AFTER_PARTS, HISTORY_COLUMN]]);
  for await (const { rows, more } of batches) {
    // The history is the last cell, and is always quoted, since it holds quotes.
    const text = await csvText(rows.map((row) => cellsOf(row, columns)));
    yield* spliced(text, more, (piece) => piece.replaceAll('"', '""'));
  }
}
