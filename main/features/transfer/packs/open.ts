import type { Platform } from '#platform/platform.ts';
import type { Store } from '#platform/store/store.ts';
import type { Tx } from '#platform/store/tx.ts';
import type { OpenedPackView } from '#shared/contracts/transfer/packs.ts';
import { Refusal } from '#shared/errors.ts';
import { addProject, findProjectId } from '#features/access/index.ts';
import { countCasesByStatus, totalOf } from '#features/cases/index.ts';
import { importView } from '../import/records.ts';
import { previewSource } from '../read/reader.ts';
import { startImport } from '../import/start.ts';
import { type CasesManifest, damaged, ROWS } from './format.ts';

const NAME_LENGTH = 180;

export function openedManifest(store: Store, projectId: number): CasesManifest | undefined {
  const text = store.value<string>('SELECT manifest FROM opened_packs WHERE project_id = ?', projectId);
  return text === undefined ? undefined : (JSON.parse(text) as CasesManifest);
}

export async function viewOfOpened(store: Store, projectId: number): Promise<OpenedPackView | null> {
  const manifest = openedManifest(store, projectId);
  if (!manifest) return null;
  const { name, from, rubric, cases } = manifest;
  const counts = await countCasesByStatus(store, { projectId });
  const labelled = totalOf(counts, ({ label }) => label !== 'none');
  return { name, from, rubric, cases, labelled, missing: Math.max(0, cases - totalOf(counts)) };
}

/** The project that this pack was opened as before, or a new one. */
function projectFor(tx: Tx, manifest: CasesManifest): number {
  const known = tx.value<number>(
    `SELECT project_id FROM opened_packs JOIN projects ON projects.id = project_id
     WHERE deleted_at IS NULL AND manifest ->> 'pack' = ?`,
    manifest.pack,
  );
  if (known) return known;
  const wanted = `Pack: ${manifest.name.slice(0, NAME_LENGTH).toWellFormed()}`;
  let name = wanted;
  for (let copy = 2; findProjectId(tx, name); copy++) name = `${wanted} (${copy})`;
  const projectId = addProject(tx, name);
  tx.run('INSERT INTO opened_packs VALUES (?, ?)', projectId, JSON.stringify(manifest));
  return projectId;
}

/** Imports an unpacked pack into a project of its own, so that it cannot touch the reviewer's others. */
export async function openCases(
  platform: Platform,
  manifest: CasesManifest,
  folder: string,
  author: string,
): Promise<number> {
  const source = { root: folder };
  const preview = await previewSource(source, { table: ROWS });
  if (preview.kind !== 'assay') throw damaged(`${ROWS} holds no cases`);
  const plan = { table: ROWS, rubric: manifest.rubric, columns: [] };
  const started = { name: manifest.name, author, source, staging: folder, plan, preview };
  const { projectId, importId, jobId } = await platform.store.write((tx) =>
    startImport(platform, tx, { ...started, projectId: projectFor(tx, manifest) }),
  );
  await platform.jobs.finished(jobId);
  const { status, error } = importView(platform, projectId, importId);
  if (status !== 'done')
    throw new Refusal(409, `The pack was opened only in part. ${error ?? 'Open it again to finish.'}`);
  return projectId;
}
