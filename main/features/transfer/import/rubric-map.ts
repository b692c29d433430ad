import type { Platform } from '#platform/platform.ts';
import { Refusal } from '#shared/errors.ts';
import {
  findRubric,
  makeCurrent,
  newestVersionNumber,
  requireRubric,
  saveVersion,
} from '#features/rubrics/index.ts';
import type { PackedRubric } from '../read/incoming.ts';
import { type ExportedVersion, knownVersions, rulesOf } from './known-versions.ts';
import { noteOrigins } from './origins.ts';
import type { Pace } from './pace.ts';
import type { ImportRecord } from './records.ts';

/** Where one of an export's rubrics ended up in this project. */
interface Placement {
  exported: string;
  slug: string;
  /** Pairs each version's number there with its number here, in the export's order. */
  versions: [number, number][];
  /** Until all its versions are placed: how many the rubric had before. */
  hadVersions?: number;
}

/** Inside a write. */
export function ensureRubric(platform: Platform, projectId: number, slug: string, author: string): void {
  if (findRubric(platform.store, projectId, slug)) return;
  const instructions = 'Decide whether the output is acceptable.';
  saveVersion(platform.store, projectId, slug, {
    instructions,
    rules: [],
    notes: 'Created by an import',
    author,
    current: true,
  });
}

export class RubricMap {
  readonly #platform: Platform;
  readonly #record: ImportRecord;
  readonly #chosen: string | undefined;
  readonly #placements: Placement[];

  constructor(platform: Platform, record: ImportRecord, chosen: string | undefined) {
    this.#platform = platform;
    this.#record = record;
    this.#chosen = chosen;
    const saved = platform.store.value<string | null>(
      'SELECT rubric_map FROM imports WHERE id = ?',
      record.id,
    );
    this.#placements = saved ? (JSON.parse(saved) as { rubrics: Placement[] }).rubrics : [];
  }

  /** An export of one rubric goes under the chosen one. Several keep their own slugs. */
  async adopt(rubrics: readonly PackedRubric[], pace: Pace): Promise<void> {
    const renamed = rubrics.length === 1 && this.#placements.length === 0 ? this.#chosen : undefined;
    for (const rubric of rubrics) {
      const placement = this.#find(rubric.slug) ?? this.#place(rubric.slug, renamed ?? rubric.slug);
      if (placement.hadVersions !== undefined) await this.#merge(rubric, placement, pace);
    }
  }

  /** Inside a write. Rows that bring no rubric with them go under the chosen one. */
  slugFor(exported: string): string {
    const mapped = this.#find(exported)?.slug;
    if (mapped) return mapped;
    const slug = this.#chosen ?? exported;
    ensureRubric(this.#platform, this.#record.projectId, slug, this.#record.author);
    return slug;
  }

  versionFor(exported: string, version: number): number {
    const versions = this.#find(exported)?.versions;
    const mapped = versions ? versions.find(([there]) => there === version)?.[1] : version;
    if (mapped === undefined)
      throw new Refusal(400, `The export has no version ${version} of rubric "${exported}"`);
    return mapped;
  }

  #find(exported: string): Placement | undefined {
    return this.#placements.find((each) => each.exported === exported);
  }

  #place(exported: string, slug: string): Placement {
    const { store } = this.#platform;
    const existing = findRubric(store, this.#record.projectId, slug);
    const hadVersions = existing ? newestVersionNumber(store, existing) : 0;
    this.#placements.push({ exported, slug, versions: [], hadVersions });
    return this.#placements.at(-1)!;
  }

  /** A rubric that is here already gains the versions it lacks, and keeps its current one. */
  async #merge(rubric: PackedRubric, placement: Placement, pace: Pace): Promise<void> {
    const platform = this.#platform;
    const { store } = platform;
    const { id, projectId, author } = this.#record;
    const { slug, versions, hadVersions } = placement;
    const findKnown = hadVersions
      ? await knownVersions(store, requireRubric(store, projectId, slug), hadVersions)
      : undefined;
    const add = (text: string): void => {
      const there = JSON.parse(text) as ExportedVersion;
      const here = findKnown?.(there) ?? this.#save(slug, there);
      if (!hadVersions && there.version === rubric.currentVersion)
        makeCurrent(platform.store, requireRubric(store, projectId, slug), here, author);
      if (versions.push([there.version, here]) === rubric.versions.length) delete placement.hadVersions;
    };
    await pace.writeAll(rubric.versions.slice(versions.length), add, () =>
      store.run(
        'UPDATE imports SET rubric_map = ? WHERE id = ?',
        JSON.stringify({ rubrics: this.#placements }),
        id,
      ),
    );
  }

  #save(slug: string, there: ExportedVersion): number {
    const { store } = this.#platform;
    const draft = { ...there, rules: rulesOf(there), current: false };
    const { id, version } = saveVersion(this.#platform.store, this.#record.projectId, slug, draft);
    store.run('UPDATE rubric_versions SET created_at = ? WHERE id = ?', there.createdAt, id);
    noteOrigins(store, this.#record, id, there.fromCases);
    return version;
  }
}
