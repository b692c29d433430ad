import { randomUUID } from 'node:crypto';
import { rm, writeFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { handle } from '#platform/http/route.ts';
import { readTable } from '#platform/tables/read-table.ts';
import { compileCheck } from '#shared/checks/engine.ts';
import { readSuiteFile } from '#shared/contracts/suites/answers.ts';
import { SUITE_LIMITS, type SuiteCase } from '#shared/contracts/suites/suites.ts';
import { Refusal } from '#shared/errors.ts';
import { inPlainWords } from '#shared/plain-words.ts';
import { caseFromRow } from './case-from-row.ts';

async function* bounded(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let bytes = 0;
  for await (const chunk of chunks) {
    bytes += chunk.length;
    if (bytes > SUITE_LIMITS.bytes)
      throw new Refusal(413, `The file must be at most ${SUITE_LIMITS.bytes} bytes`);
    yield chunk;
  }
}

async function readCases(file: string): Promise<{ cases: SuiteCase[]; problems: string[] }> {
  const cases: SuiteCase[] = [];
  const problems: string[] = [];
  for await (const row of readTable(file).rows) {
    if (cases.length + problems.length >= SUITE_LIMITS.cases)
      throw new Refusal(400, `A suite may have at most ${SUITE_LIMITS.cases} cases`);
    try {
      if ('problem' in row) throw new Error(row.problem);
      const testCase = caseFromRow(row.cells);
      await compileCheck(testCase.check);
      cases.push(testCase);
    } catch (error) {
      problems.push(`Line ${row.line}: ${inPlainWords(error)}`);
    }
  }
  return { cases, problems };
}

export const readFileRoute = handle(readSuiteFile, async ({ platform, query, request }) => {
  const extension = extname(query.name).replace(/[^\w.]/g, '');
  const file = join(platform.folder.temporary, `suite-${randomUUID()}${extension.slice(0, 16)}`);
  try {
    await writeFile(file, bounded(request.raw.iterator({ destroyOnReturn: false })));
    return await readCases(file);
  } finally {
    await rm(file, { force: true });
  }
});
