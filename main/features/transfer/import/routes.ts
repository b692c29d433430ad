import { rm } from 'node:fs/promises';
import { type Call, handle } from '#platform/http/route.ts';
import type { Store } from '#platform/store/store.ts';
import { BYTE_ORDER_MARK, csvText } from '#platform/tables/csv-writer.ts';
import {
  cancelImport,
  discardUpload,
  downloadProblems,
  getImport,
  importUpload,
  listImports,
  previewUpload,
  undoImport,
  uploadImportFile,
} from '#shared/contracts/transfer/transfer.ts';
import { sendDownload } from '../export/download.ts';
import { previewSource } from '../read/reader.ts';
import { importView, latestImports, problemsOf, requireImport, viewOfImport } from './records.ts';
import { discard, isZip, requireUpload, stageFile, stagingFolder, takeUpload, unzipInto } from './staging.ts';
import { checkPlan, startImport } from './start.ts';
import { startUndo } from './undo.ts';

const SHOWN_PROBLEMS = 100;

type UploadCall = Pick<Call<typeof discardUpload>, 'platform' | 'caller' | 'params'>;

const uploadFolder = ({ platform, caller, params }: UploadCall): string =>
  stagingFolder(platform, caller.projectId, params.upload);

async function* problemsCsv(store: Store, importId: number): AsyncGenerator<string> {
  yield BYTE_ORDER_MARK + (await csvText([['line', 'cause']]));
  for (
    let page = problemsOf(store, importId, 1000);
    page.length > 0;
    page = problemsOf(store, importId, 1000, page.at(-1)!.id)
  ) {
    yield await csvText(page.map(({ line, message }) => [line, message]));
  }
}

export const importRoutes = [
  handle(uploadImportFile, async (call) => {
    const { path } = call.query;
    const file = await stageFile(uploadFolder(call), path, call.request.raw);
    if (!isZip(path) || path.includes('/')) return;
    await unzipInto(file.replace(/\.zip$/i, ' (zip)'), file).finally(() => rm(file));
  }),

  handle(discardUpload, (call) => discard(uploadFolder(call))),

  handle(previewUpload, (call) => previewSource(requireUpload(uploadFolder(call)), call.body)),

  handle(importUpload, async (call) => {
    const {
      platform,
      caller: { projectId, name: author },
      body: { name, ...plan },
    } = call;
    const preview = await previewSource(requireUpload(uploadFolder(call)), plan);
    checkPlan(plan, preview.kind);
    const staging = await takeUpload(platform, projectId, uploadFolder(call));
    const started = { projectId, name, author, source: { root: staging }, staging, plan, preview };
    const { importId } = await platform.store.write(() => startImport(platform, started));
    return importView(platform, projectId, importId);
  }),

  handle(listImports, ({ platform, caller }) => ({
    imports: latestImports(platform.store, caller.projectId).map((record) => viewOfImport(platform, record)),
  })),

  handle(getImport, ({ platform, caller, params }) => ({
    ...importView(platform, caller.projectId, params.id),
    problems: problemsOf(platform.store, params.id, SHOWN_PROBLEMS).map(({ line, message }) => ({
      line,
      message,
    })),
  })),

  handle(downloadProblems, ({ platform: { store }, caller, params, reply }) => {
    const { id } = requireImport(store, caller.projectId, params.id);
    return sendDownload(reply, `import-${id}-refused.csv`, problemsCsv(store, id));
  }),

  handle(cancelImport, async ({ platform, caller, params }) => {
    await platform.jobs.cancel(requireImport(platform.store, caller.projectId, params.id).jobId);
    return importView(platform, caller.projectId, params.id);
  }),

  handle(undoImport, async ({ platform, caller, params }) => {
    await platform.store.write(() =>
      startUndo(platform, requireImport(platform.store, caller.projectId, params.id), caller.name),
    );
    return importView(platform, caller.projectId, params.id);
  }),
];
