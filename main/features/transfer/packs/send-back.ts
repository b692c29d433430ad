import { hash } from 'node:crypto';
import type { Platform } from '#platform/platform.ts';
import type { Store } from '#platform/store/store.ts';
import { PACK_EXTENSION, UNNAMED_OWNER } from '#shared/contracts/transfer/packs.ts';
import { badField, Refusal } from '#shared/errors.ts';
import { keptView, labelHistory } from '#features/review/index.ts';
import { firstVersionsOf, requireRubric, requireVersion, ruleKey } from '#features/rubrics/index.ts';
import { batchesIn, select } from '../export/selection.ts';
import { externalIdsOf } from '../export/history.ts';
import { fileNameOf } from '../export/download.ts';
import { type LabelsManifest, writePack } from './format.ts';
import { openedManifest } from './open.ts';

type Naming = (reviewer: string) => string;

export const partsHash = (parts: string): string => hash('sha256', parts);

async function newRules(
  store: Store,
  projectId: number,
  slug: string,
  named: Naming,
): Promise<LabelsManifest['rules']> {
  const rubric = requireRubric(store, projectId, slug);
  const firstVersions = await firstVersionsOf(store, rubric, rubric.currentVersion);
  return requireVersion(store, rubric).rules.flatMap(({ text, fromCases }) => {
    const first = firstVersions.get(ruleKey(text))!;
    return first.version === 1
      ? []
      : { text, reviewer: named(first.author), fromCases: externalIdsOf(store, fromCases) };
  });
}

async function* labelRows(store: Store, projectId: number, named: Naming): AsyncGenerator<string> {
  for await (const ids of batchesIn(store, await select(store, projectId, {}))) {
    const labelled = store.all<{ caseId: number; externalId: string; revision: number; parts: string }>(
      `SELECT c.id AS caseId, c.external_id AS externalId, r.revision, r.parts
       FROM json_each(?) ids CROSS JOIN cases c ON c.id = ids.value CROSS JOIN revisions r ON r.case_id = c.id
       WHERE EXISTS (SELECT 1 FROM labels WHERE case_id = c.id)`,
      JSON.stringify(ids),
    );
    const lines = labelled.flatMap(({ caseId, externalId, revision, parts }) =>
      labelHistory(store, caseId)
        .filter((label) => label.revision === revision)
        .map(({ id, uid, verdict, reason, rules, reviewer, createdAt, withdrawnAt, hasView }) => {
          const view = hasView ? keptView(store, projectId, id) : undefined;
          const label = {
            uid,
            verdict,
            reason,
            rules,
            reviewer: named(reviewer),
            createdAt,
            withdrawnAt,
            view,
          };
          return `${JSON.stringify({ externalId, partsSha256: partsHash(parts), ...label })}\n`;
        }),
    );
    yield lines.join('');
  }
}

/** The small file that goes back. `reviewer` is the name for what the owner did. */
export async function returnFile(
  { store }: Platform,
  projectId: number,
  reviewer?: string,
): Promise<{ name: string; content: AsyncIterable<Buffer> }> {
  const manifest = openedManifest(store, projectId);
  if (!manifest)
    throw new Refusal(404, 'This project was not opened from a pack, so it has nothing to send back.');
  const owner = store.value<string>('SELECT name FROM people WHERE is_owner') ?? UNNAMED_OWNER;
  const name = reviewer ?? owner;
  const hasOwnerLabels = (): boolean =>
    store.value(
      'SELECT 1 FROM cases c CROSS JOIN labels l ON l.case_id = c.id WHERE c.project_id = ? AND l.reviewer = ?',
      projectId,
      owner,
    ) !== undefined;
  if (name.toLowerCase() === UNNAMED_OWNER.toLowerCase() && hasOwnerLabels()) {
    throw badField('reviewer', 'must be your name, so that your labels can be told from others');
  }
  const named: Naming = (author) => (author === owner || author === UNNAMED_OWNER ? name : author);
  const rules = await newRules(store, projectId, manifest.rubric, named);
  return {
    name: fileNameOf(`labels ${reviewer ?? ''} ${manifest.name}`, PACK_EXTENSION),
    content: writePack(labelRows(store, projectId, named), [], () => ({
      holds: 'labels',
      pack: manifest.pack,
      rules,
    })),
  };
}
