import type { Platform } from '#platform/platform.ts';
import { BYTE_ORDER_MARK } from '#platform/tables/csv-writer.ts';
import type { CaseFilter } from '#shared/contracts/cases/cases.ts';
import type { ExportFormat } from '#shared/contracts/transfer/transfer.ts';
import { bucketsMatching } from '#features/cases/index.ts';
import { rubricsOf } from '#features/rubrics/index.ts';
import { csvLines } from './csv.ts';
import { exportRows, jsonLines } from './rows.ts';
import { select, selectByIds } from './selection.ts';
import { mediaMembers, type ZipMember, zipOf } from './zip.ts';

export interface ExportOptions {
  filter: CaseFilter;
  /** Takes these cases, instead of the filter's. */
  externalIds?: string[];
  format: ExportFormat;
  /** Makes a zip of the cases and their stored media. */
  media?: boolean;
  /** A CSV file starts with the mark that Excel needs. Text for a pipe does not. */
  isFile: boolean;
}

/** Refuses a bad filter at once, and otherwise gives the export's content, oldest case first. */
export async function exportContent(
  platform: Platform,
  projectId: number,
  options: ExportOptions,
): Promise<AsyncIterable<string | Buffer>> {
  const { store } = platform;
  const { filter, externalIds, format, media, isFile } = options;
  const selection = externalIds
    ? selectByIds(store, projectId, externalIds)
    : await select(store, projectId, filter);
  const used = new Set(bucketsMatching(store, projectId, filter).map(({ rubricId }) => rubricId));
  const isEverything = !Object.values(filter).some(Boolean);
  const rubrics = rubricsOf(store, projectId).filter(
    ({ id }) => !externalIds && (isEverything || used.has(id)),
  );
  const hashes = media ? new Set<string>() : undefined;

  async function* text(): AsyncGenerator<string> {
    const rows = exportRows(
      store,
      projectId,
      selection,
      rubrics.map(({ slug }) => slug),
      hashes,
    );
    if (format === 'csv' && (isFile || media)) yield BYTE_ORDER_MARK;
    yield* format === 'csv' ? csvLines(store, selection, rows) : jsonLines(rows);
  }
  function* members(): Generator<ZipMember> {
    yield { path: `cases.${format}`, content: text };
    yield* mediaMembers(platform, projectId, hashes!);
  }
  return media ? zipOf(members()) : text();
}
