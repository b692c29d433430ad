import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Store } from '#platform/store/store.ts';
import { jsonTextOf, objectText } from '#shared/json/text.ts';
import { eachVersion, requireRubric, type Rubric, viewOfVersion } from '#features/rubrics/index.ts';
import { externalIdsOf } from './history.ts';

const PIECE_CHARACTERS = 100_000;

/** Oldest first. Each rule names the cases that it came from. */
async function versionTexts(store: Store, rubric: Rubric): Promise<string[]> {
  const texts: string[] = [];
  for await (const version of eachVersion(store, rubric)) {
    const fromCases = version.rules.map((rule) =>
      rule.fromCases ? externalIdsOf(store, rule.fromCases) : [],
    );
    texts.push(jsonTextOf({ ...viewOfVersion(rubric, version), fromCases }));
  }
  return texts.reverse();
}

/** A further member for a row, with all the versions of these rubrics. That can be megabytes, so it comes in pieces. */
export async function* rubricsMember(
  store: Store,
  projectId: number,
  slugs: readonly string[],
): AsyncGenerator<string> {
  let piece = ',"rubrics":[';
  for (const slug of slugs) {
    const rubric = requireRubric(store, projectId, slug);
    if (slug !== slugs[0]) piece += ',';
    piece += objectText({ slug, currentVersion: rubric.currentVersion }, { versions: '[' }).slice(0, -1);
    for (const [place, text] of (await versionTexts(store, rubric)).entries()) {
      piece += place > 0 ? `,${text}` : text;
      if (piece.length < PIECE_CHARACTERS) continue;
      yield piece;
      piece = '';
      await nextTurn();
    }
    piece += ']}';
  }
  yield `${piece}]`;
}
