import { readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { RESOURCES_FOLDER } from '#platform/paths.ts';
import { sha256 } from '#platform/secrets.ts';
import type { BenchmarkRecord, Severity } from '#shared/benchmarks/record.ts';
import { BENCHMARK_LIMITS } from '#shared/contracts/benchmarks/runs.ts';
import { Refusal } from '#shared/errors.ts';
import { MB } from '#shared/units.ts';
import { parseRecord } from './format.ts';

export const BUILT_IN_FOLDER = join(RESOURCES_FOLDER, 'benchmark');

const RECORD_FILE = /^([^.].*)\.txt$/i;
const RECORD_ID = /^[\w-][\w.-]{0,99}$/;

/** What lists and scoring need to know of a record. */
export interface Outline extends Pick<BenchmarkRecord, 'id' | 'title' | 'language'> {
  hash: string;
  severities: Severity[];
}

export interface RecordSet {
  hash: string;
  records: { outline: Outline; record: BenchmarkRecord }[];
}

interface RecordFile {
  name: string;
  text: string;
}

/** Checks every record file among `files`, and refuses with the file and line of the first fault. */
export async function readSet(files: RecordFile[]): Promise<RecordSet> {
  const chosen = files.filter(({ name }) => RECORD_FILE.test(name));
  checkSizes(chosen.map(({ name, text }) => ({ name, bytes: Buffer.byteLength(text) })));
  const records: RecordSet['records'] = [];
  for (const file of chosen.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const record = readRecord(file);
    const { id, title, language, bugs } = record;
    if (records.some((other) => other.record.id === id))
      throw new Refusal(400, `Two records are named ${id}`);
    const severities = bugs.map((bug) => bug.severity);
    records.push({
      record,
      outline: { id, title, language, severities, hash: sha256(JSON.stringify(record)) },
    });
    await nextTurn();
  }
  if (records.every(({ record }) => record.bugs.length === 0)) {
    throw new Refusal(400, 'The set has no bug, so there is no recall to measure');
  }
  return { hash: sha256(records.map(({ outline }) => outline.hash).join()), records };
}

function readRecord({ name, text }: RecordFile): BenchmarkRecord {
  const id = name.replace(RECORD_FILE, '$1');
  if (!RECORD_ID.test(id))
    throw new Refusal(400, `${name} must be named with up to 100 letters, digits and . _ -`);
  try {
    return parseRecord(id, text);
  } catch (error) {
    throw error instanceof Refusal ? new Refusal(400, `${name}, ${error.message}`) : error;
  }
}

function checkSizes(files: { name: string; bytes: number }[]): void {
  const { records, recordBytes, setBytes } = BENCHMARK_LIMITS;
  if (files.length === 0) throw new Refusal(400, 'The set has no records. Each is a .txt file in its folder');
  if (files.length > records) throw new Refusal(400, `A set may have at most ${records} records`);
  const large = files.find(({ bytes }) => bytes > recordBytes);
  if (large) throw new Refusal(400, `${large.name} is over the limit of ${recordBytes / MB} MB`);
  if (files.reduce((sum, { bytes }) => sum + bytes, 0) > setBytes) {
    throw new Refusal(400, `The set is over the limit of ${setBytes / MB} MB`);
  }
}

export async function readFolder(folder: string): Promise<RecordSet> {
  const listed = await readdir(folder).catch(() => {
    throw new Refusal(400, `${folder} is not a folder that can be read`);
  });
  const names = listed.filter((name) => RECORD_FILE.test(name));
  checkSizes(
    await Promise.all(names.map(async (name) => ({ name, bytes: (await stat(join(folder, name))).size }))),
  );
  const files: RecordFile[] = [];
  for (const name of names) files.push({ name, text: await readFile(join(folder, name), 'utf8') });
  return readSet(files);
}

let builtIn: Promise<RecordSet> | undefined;

export function builtInSet(): Promise<RecordSet> {
  return (builtIn ??= readFolder(BUILT_IN_FOLDER));
}
