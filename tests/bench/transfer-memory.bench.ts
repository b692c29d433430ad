import { join } from 'node:path';
import { makeScratchFolder, removeFolder } from '#tests/support/files.ts';
import { command, importArguments, writeTable } from './import-files.ts';
import type { Figure } from './measure.ts';

/** Short replies keep the million rows to about a gigabyte of disk. */
const REPLY_LENGTH = 60;
/** Sampled, since on Linux a child's `maxRSS` starts at its parent's. */
const REPORT_PEAK = `
  let peak = 0;
  const sample = () => (peak = Math.max(peak, process.memoryUsage.rss()));
  setInterval(sample, 10).unref();
  process.on('exit', () => console.error('peak', sample()));`;

async function peakOf(data: string, args: string[]) {
  const env = { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(REPORT_PEAK)}` };
  const { stderr } = await command(data, args, env);
  return Math.max(...Array.from(stderr.matchAll(/^peak (\d+)/gm), ([, bytes]) => Number(bytes))) / 2 ** 20;
}

async function peaksAt(rows: number) {
  const folder = makeScratchFolder();
  try {
    const data = join(folder, 'data');
    return {
      Import: await peakOf(data, importArguments(await writeTable(folder, 'csv', 0, rows, REPLY_LENGTH))),
      Export: await peakOf(data, ['export', '--project', 'Bench', '--output', join(folder, 'out.jsonl')]),
    };
  } finally {
    removeFolder(folder);
  }
}

export default async function* (): AsyncGenerator<Figure> {
  const [small, large] = [await peaksAt(100_000), await peaksAt(1_000_000)];
  for (const step of ['Import', 'Export'] as const) {
    yield {
      name: `${step}, peak memory for 1,000,000 rows against 100,000`,
      unit: 'MiB',
      assay: large[step],
      baseline: small[step],
      atMost: 1.25,
    };
  }
}
