import { randomUUID } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Platform } from '#platform/platform.ts';
import type { Store } from '#platform/store/store.ts';
import { isoTime } from '#shared/contracts/values.ts';
import { PACK_CASES, type PackRequest } from '#shared/contracts/transfer/packs.ts';
import { Refusal } from '#shared/errors.ts';
import { type JsonText, objectText } from '#shared/json/text.ts';
import { projectName } from '#features/access/index.ts';
import { requireRubric, requireVersion } from '#features/rubrics/index.ts';
import { batchesIn, select, selectByIds } from '../export/selection.ts';
import { copiesByCase } from '../export/history.ts';
import { mediaMembers } from '../export/zip.ts';
import { writePack } from './format.ts';
import { type Pack, requirePack } from './records.ts';

interface PackedCase {
  caseId: number;
  externalId: string;
  revision: number;
  revisionId: number;
  parts: JsonText;
  renders: JsonText | null;
}

/** Notes which revision of which cases the pack holds. `packContent` then writes it, as often as wanted. */
export async function makePack(
  platform: Platform,
  projectId: number,
  author: string,
  request: PackRequest,
): Promise<Pack> {
  const { store } = platform;
  const selection = request.externalIds
    ? selectByIds(store, projectId, request.externalIds)
    : await select(store, projectId, request.filter, request.limit ?? PACK_CASES + 1);
  const count = selection.reduce((sum, page) => sum + page.length, 0);
  if (count === 0) throw new Refusal(400, 'No case matches, so there is nothing to pack.');
  if (count > PACK_CASES)
    throw new Refusal(400, `A pack holds at most ${PACK_CASES} cases. Narrow the filter, or set a limit.`);

  const pages = selection.map((page) => `[${page.join()}]`);
  const slugs = new Set<string>();
  for (const ids of pages) {
    const sql =
      'SELECT DISTINCT slug FROM json_each(?) ids CROSS JOIN cases c ON c.id = ids.value JOIN rubrics r ON r.id = c.rubric_id';
    for (const slug of store.column<string>(sql, ids)) slugs.add(slug);
    await nextTurn();
  }
  if (slugs.size > 1)
    throw new Refusal(
      400,
      `A pack has one rubric, but these cases have several. Choose among ${[...slugs].join(', ')}.`,
    );
  const rubric = requireRubric(store, projectId, [...slugs][0]!);

  const id = await store.write((tx) =>
    tx.insert(
      'INSERT INTO packs (project_id, uid, name, rubric_id, rubric_version, author, created_at) VALUES (?, ?, ?, ?, ?, ?, ?)',
      projectId,
      randomUUID(),
      request.name,
      rubric.id,
      rubric.currentVersion,
      author,
      Date.now(),
    ),
  );
  let cases = 0;
  await store.writeEach(pages, (tx, ids) => {
    cases += tx.run(
      `INSERT INTO pack_cases SELECT ?, c.id, c.project_id, c.revision
       FROM json_each(?) ids CROSS JOIN cases c ON c.id = ids.value WHERE +c.rubric_id = ?`,
      id,
      ids,
      rubric.id,
    );
  });
  await store.write((tx) => {
    tx.run('UPDATE packs SET cases = ? WHERE id = ?', cases, id);
    tx.publish(projectId, 'packs');
  });
  return requirePack(store, projectId, id);
}

async function* packedCases(store: Store, pack: Pack): AsyncGenerator<PackedCase[]> {
  const caseIds = store.column<number>(
    'SELECT case_id FROM pack_cases WHERE pack_id = ? ORDER BY case_id',
    pack.id,
  );
  for await (const ids of batchesIn(store, [Uint32Array.from(caseIds)])) {
    yield store.all<PackedCase>(
      `SELECT c.id AS caseId, c.external_id AS externalId, r.revision, r.id AS revisionId, r.parts, r.renders
       FROM pack_cases p CROSS JOIN cases c ON c.id = p.case_id
       CROSS JOIN revisions r ON r.case_id = c.id AND r.revision = p.revision
       WHERE p.pack_id = ? AND p.case_id BETWEEN ? AND ? ORDER BY p.case_id`,
      pack.id,
      ids[0],
      ids.at(-1),
    );
  }
}

/** Fetches a revision's linked files that are not stored yet, and counts those that stay missing. */
async function fetchMissing(
  { media }: Platform,
  projectId: number,
  { revisionId, parts }: PackedCase,
): Promise<number> {
  if (!parts.includes('"url":')) return 0;
  const missing = (): string[] =>
    media
      .copiesOf(projectId, revisionId)
      .filter(({ sha256 }) => !sha256)
      .map(({ url }) => url);
  // Twice, since a model names further files once it has arrived.
  for (let round = 0; round < 2; round++)
    await Promise.allSettled(missing().map((url) => media.resolve(projectId, revisionId, url)));
  return missing().length;
}

/** The version that the pack was made with, as a rubric's first and only one. */
function packedRubric(store: Store, pack: Pack): object {
  const { instructions, rules, author, createdAt } = requireVersion(
    store,
    requireRubric(store, pack.projectId, pack.rubric),
    pack.rubricVersion,
  );
  const version = {
    version: 1,
    instructions,
    rules: rules.map(({ text }) => text),
    author,
    createdAt: isoTime(createdAt),
  };
  return { slug: pack.rubric, currentVersion: 1, versions: [version] };
}

/** Its rows are those of an export, without labels, verdicts or the context, which often holds a verdict too. */
export function packContent(platform: Platform, pack: Pack): AsyncIterable<Buffer> {
  const { store } = platform;
  const { projectId, rubric } = pack;
  const hashes = new Set<string>();
  let cases = 0;

  async function* rows(): AsyncGenerator<string> {
    let missing = 0;
    for await (const batch of packedCases(store, pack)) {
      for (const count of await Promise.all(batch.map((each) => fetchMissing(platform, projectId, each))))
        missing += count;
      const copiesOf = copiesByCase(
        store,
        batch.map(({ caseId }) => caseId),
      );
      const lines = batch.map(({ caseId, externalId, revision, parts, renders }) => {
        const media = copiesOf(caseId).filter((copy) => copy.revision === revision);
        for (const { sha256 } of media) hashes.add(sha256);
        const rubrics = cases++ === 0 ? [packedRubric(store, pack)] : undefined;
        return `${objectText({ externalId, rubric, revision, media, rubrics }, { parts, renders: renders ?? '[]' })}\n`;
      });
      yield lines.join('');
    }
    await store.write((tx) => {
      tx.run('UPDATE packs SET missing_media = ? WHERE id = ?', missing, pack.id);
      tx.publish(projectId, 'packs');
    });
  }
  const from = projectName(store, projectId);
  return writePack(rows(), mediaMembers(platform, projectId, hashes), () => ({
    holds: 'cases',
    pack: pack.uid,
    name: pack.name,
    from,
    rubric,
    cases,
  }));
}
