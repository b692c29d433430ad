import type { FastifyReply } from 'fastify';
import { handle } from '#platform/http/route.ts';
import type { Platform } from '#platform/platform.ts';
import { isoTime } from '#shared/contracts/values.ts';
import { exportCases, exportChosenCases } from '#shared/contracts/transfer/transfer.ts';
import { projectName } from '#features/access/index.ts';
import { fileNameOf, sendDownload } from './download.ts';
import { exportContent, type ExportOptions } from './export.ts';

async function sendExport(
  platform: Platform,
  projectId: number,
  reply: FastifyReply,
  options: Omit<ExportOptions, 'isFile'>,
): Promise<FastifyReply> {
  const content = await exportContent(platform, projectId, { ...options, isFile: true });
  const subject = options.filter.rubric ?? projectName(platform.store, projectId);
  const name = fileNameOf(
    `${subject} ${isoTime(Date.now()).slice(0, 10)}`,
    options.media ? 'zip' : options.format,
  );
  return sendDownload(reply, name, content);
}

export const exportRoutes = [
  handle(exportCases, ({ platform, caller, query: { format, media, ...filter }, reply }) =>
    sendExport(platform, caller.projectId, reply, { filter, format, media }),
  ),
  handle(exportChosenCases, ({ platform, caller, body, reply }) =>
    sendExport(platform, caller.projectId, reply, { ...body, filter: {} }),
  ),
];
