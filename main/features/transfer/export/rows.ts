import type { Store } from '#platform/store/store.ts';
import { arrayText, type JsonText, objectText } from '#shared/json/text.ts';
import { caseTexts } from '../../cases/index.ts';
import { exportedRubric, historiesOf } from './history.ts';
import { batchesIn, type Selection } from './selection.ts';

/** A case as the API gives it, and its history. Both are JSON objects. */
export interface ExportRow {
  view: JsonText;
  history: JsonText;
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
): AsyncGenerator<ExportRow[]> {
  const sent = new Set<string>();
  for await (const ids of batchesIn(store, selection)) {
    const views = caseTexts(store, ids);
    const rows: ExportRow[] = [];
    for (const [index, history] of historiesOf(store, projectId, ids).entries()) {
      for (const { sha256 } of history.copies) hashes?.add(sha256);
      const carried: JsonText[] = [];
      for (const slug of sent.size === 0 ? [...rubrics, ...history.rubrics] : history.rubrics) {
        if (sent.has(slug)) continue;
        sent.add(slug);
        carried.push(await exportedRubric(store, projectId, slug));
      }
      const text =
        carried.length > 0
          ? joinObjects(history.text, objectText({}, { rubrics: arrayText(carried) }))
          : history.text;
      rows.push({ view: views[index]!, history: text });
    }
    yield rows;
  }
}

export async function* jsonLines(batches: AsyncIterable<ExportRow[]>): AsyncGenerator<string> {
  for await (const rows of batches)
    yield rows.map(({ view, history }) => `${joinObjects(view, history)}\n`).join('');
}
