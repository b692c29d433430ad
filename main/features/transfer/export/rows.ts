import type { Store } from '#platform/store/store.ts';
import type { JsonText } from '#shared/json/text.ts';
import { caseTexts } from '#features/cases/index.ts';
import { rubricsMember } from './carried-rubrics.ts';
import { historiesOf } from './history.ts';
import { batchesIn, type Selection } from './selection.ts';

/** A case as the API gives it, and its history. Both are JSON objects. */
export interface ExportRow {
  view: JsonText;
  history: JsonText;
}

export interface ExportBatch {
  rows: ExportRow[];
  /** More of the last row's history, to go before its closing brace. */
  more?: AsyncIterable<string>;
}

export const joinObjects = (first: JsonText, second: JsonText): JsonText =>
  `${first.slice(0, -1)},${second.slice(1)}` as JsonText;

/**
 * Every row is a case, so rubrics travel on rows: `rubrics` on the first, and any other on the
 * first row that needs it. The hashes of the cases' media are added to `hashes`.
 */
export async function* exportRows(
  store: Store,
  projectId: number,
  selection: Selection,
  rubrics: readonly string[],
  hashes?: Set<string>,
): AsyncGenerator<ExportBatch> {
  const sent = new Set<string>();
  for await (const ids of batchesIn(store, selection)) {
    const views = caseTexts(store, ids);
    const rows: ExportRow[] = [];
    for (const [index, history] of historiesOf(store, projectId, ids).entries()) {
      for (const { sha256 } of history.copies) hashes?.add(sha256);
      rows.push({ view: views[index]!, history: history.text });
      const needed = sent.size === 0 ? [...rubrics, ...history.rubrics] : history.rubrics;
      if (needed.every((slug) => sent.has(slug))) continue;
      const carried = [...new Set(needed).difference(sent)];
      for (const slug of carried) sent.add(slug);
      yield { rows: rows.splice(0), more: rubricsMember(store, projectId, carried) };
    }
    yield { rows };
  }
}

/** A batch's text, with `more` put in before its last closing brace. */
export async function* spliced(
  text: string,
  more: ExportBatch['more'],
  escape = (piece: string): string => piece,
): AsyncGenerator<string> {
  if (!more) return yield text;
  const end = text.lastIndexOf('}');
  yield text.slice(0, end);
  for await (const piece of more) yield escape(piece);
  yield text.slice(end);
}

export async function* jsonLines(batches: AsyncIterable<ExportBatch>): AsyncGenerator<string> {
  for await (const { rows, more } of batches)
    yield* spliced(rows.map(({ view, history }) => `${joinObjects(view, history)}\n`).join(''), more);
}
