import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Platform } from '#platform/platform.ts';
import type { Store } from '#platform/store/store.ts';
import type { RuleBinding } from '#shared/checks/schema.ts';
import { isoTime } from '#shared/contracts/values.ts';
import type { VersionView } from '#shared/contracts/rubrics/rubrics.ts';
import { found } from '#shared/errors.ts';
import { recordAudit } from '#features/access/index.ts';

export interface Rubric {
  id: number;
  projectId: number;
  slug: string;
  currentVersion: number;
}

export interface Rule {
  text: string;
  /** The cases that the rule was written from, on which it cannot be fairly scored. */
  fromCases?: number[];
  /** Decides the rule with no model. */
  check?: RuleBinding;
}

export interface Version {
  id: number;
  version: number;
  instructions: string;
  rules: Rule[];
  model: string | null;
  notes: string | null;
  author: string;
  createdAt: number;
}

export type VersionDraft = Pick<Version, 'instructions' | 'rules' | 'author'> &
  Partial<Pick<Version, 'model' | 'notes'>> & { current: boolean };

const RUBRIC = 'SELECT id, project_id AS projectId, slug, current_version AS currentVersion FROM rubrics';
const VERSIONS_AT_ONCE = 25;

const VERSION =
  'SELECT id, version, instructions, rules, model, notes, author, created_at AS createdAt FROM rubric_versions';
const RUBRIC_BY_SLUG = `${RUBRIC} WHERE project_id = ? AND slug = ?`;

type VersionRow = Omit<Version, 'rules'> & { rules: string };
const parseVersion = (row: VersionRow): Version => ({ ...row, rules: JSON.parse(row.rules) as Rule[] });

export function findRubric(store: Store, projectId: number, slug: string): Rubric | undefined {
  return store.get<Rubric>(RUBRIC_BY_SLUG, projectId, slug);
}

export function requireRubric(store: Store, projectId: number, slug: string): Rubric {
  return found(findRubric(store, projectId, slug), `rubric "${slug}"`);
}

export function rubricsOf(store: Store, projectId: number): Rubric[] {
  return store.all<Rubric>(`${RUBRIC} WHERE project_id = ? ORDER BY slug`, projectId);
}

export function hasVersion(store: Store, rubricId: number, version: number): boolean {
  return (
    store.value('SELECT 1 FROM rubric_versions WHERE rubric_id = ? AND version = ?', rubricId, version) !==
    undefined
  );
}

export function requireVersion(store: Store, rubric: Rubric, version = rubric.currentVersion): Version {
  const row = store.get<VersionRow>(`${VERSION} WHERE rubric_id = ? AND version = ?`, rubric.id, version);
  return parseVersion(found(row, `version ${version} of rubric "${rubric.slug}"`));
}

export function versionsOf(
  store: Store,
  rubric: Rubric,
  limit = -1,
  before = Number.MAX_SAFE_INTEGER,
): Version[] {
  return store
    .all<VersionRow>(
      `${VERSION} WHERE rubric_id = ? AND version < ? ORDER BY version DESC LIMIT ?`,
      rubric.id,
      before,
      limit,
    )
    .map(parseVersion);
}

/** Every version before this one, newest first, letting other work run between pages. */
export async function* eachVersion(store: Store, rubric: Rubric, before?: number): AsyncGenerator<Version> {
  for (let page = versionsOf(store, rubric, VERSIONS_AT_ONCE, before); ;) {
    yield* page;
    if (page.length < VERSIONS_AT_ONCE) return;
    await nextTurn();
    page = versionsOf(store, rubric, VERSIONS_AT_ONCE, page.at(-1)!.version);
  }
}

export function newestVersionNumber(store: Store, rubric: Rubric): number {
  return (
    store.value<number | null>('SELECT max(version) FROM rubric_versions WHERE rubric_id = ?', rubric.id) ?? 0
  );
}

/** Inside a write: saves the next version, creating the rubric if needed. */
export function saveVersion(
  platform: Platform,
  projectId: number,
  slug: string,
  draft: VersionDraft,
): Version {
  const { store } = platform;
  const now = Date.now();
  if (!findRubric(store, projectId, slug)) {
    store.insert(
      'INSERT INTO rubrics (project_id, slug, current_version, created_at) VALUES (?, ?, 1, ?)',
      projectId,
      slug,
      now,
    );
  }
  const rubric = requireRubric(store, projectId, slug);
  const version = newestVersionNumber(store, rubric) + 1;
  store.insert(
    `INSERT INTO rubric_versions (project_id, rubric_id, version, instructions, rules, model, notes, author, created_at)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`,
    projectId,
    rubric.id,
    version,
    draft.instructions,
    JSON.stringify(draft.rules),
    draft.model || null,
    draft.notes || null,
    draft.author,
    now,
  );
  if (draft.current) setCurrent(store, rubric, version);
  announce(
    platform,
    rubric,
    draft.author,
    `Created version ${version} of ${slug}${draft.current ? ', as current' : ''}`,
  );
  return requireVersion(store, rubric, version);
}

/** Inside a write. */
export function makeCurrent(platform: Platform, rubric: Rubric, version: number, actor: string): void {
  if (version === rubric.currentVersion) return;
  setCurrent(platform.store, rubric, version);
  announce(platform, rubric, actor, `Made version ${version} of ${rubric.slug} current`);
}

function setCurrent(store: Store, rubric: Rubric, version: number): void {
  store.run('UPDATE rubrics SET current_version = ? WHERE id = ?', version, rubric.id);
}

function announce(platform: Platform, { projectId }: Rubric, actor: string, action: string): void {
  recordAudit(platform, { projectId, kind: 'version', actor, action });
  platform.events.publish(projectId, 'rubrics');
}

export function viewOfVersion(rubric: Rubric, version: Version): VersionView {
  return {
    slug: rubric.slug,
    version: version.version,
    instructions: version.instructions,
    rules: version.rules.map((rule) => rule.text),
    checks: version.rules.flatMap(({ text, check }) => (check ? [{ rule: text, ...check }] : [])),
    model: version.model,
    notes: version.notes,
    current: version.version === rubric.currentVersion,
    author: version.author,
    createdAt: isoTime(version.createdAt),
  };
}
