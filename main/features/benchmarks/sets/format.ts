import {
  type BenchmarkRecord,
  type Bug,
  isChanged,
  linesOf,
  type MarkedFile,
  type Place,
  placeName,
  SEVERITIES,
  severity,
} from '#shared/benchmarks/record.ts';
import { counted } from '#shared/statistics/format.ts';
import { faultAt, readFields, type Section, splitSections } from './sections.ts';

/** Kept for whoever checks a set. Reading a record drops them, so they cannot reach a model. */
const EVIDENCE = ['fix', 'proof'];

export function parseRecord(id: string, text: string): BenchmarkRecord {
  const [header, ...sections] = splitSections(text);
  const fields = readFields(header);
  const title = fields.one('title');
  const language = fields.one('language').toLowerCase();
  const unknown = sections.find(({ kind }) => !['file', 'bug', ...EVIDENCE].includes(kind));
  if (unknown) throw faultAt(unknown.line, 'a section must be a file, bug, fix or proof');

  const files = new Map<string, MarkedFile>();
  for (const section of sections.filter(({ kind }) => kind === 'file')) {
    if (files.has(section.argument)) throw faultAt(section.line, 'this file is given twice');
    files.set(section.argument, parseFile(section));
  }
  if (!files.values().some(isChanged)) throw faultAt(1, 'no file has a line marked + or -');
  const bugs = sections.filter(({ kind }) => kind === 'bug').map((section) => parseBug(section, files));
  return { id, title, language, description: fields.prose, files: [...files.values()], bugs };
}

function parseFile({ argument: path, line, body }: Section): MarkedFile {
  if (!path) throw faultAt(line, 'a file needs its path, as in "=== file src/app.ts"');
  const unmarked = body.findIndex((text) => /^[^ +-]/.test(text));
  if (unmarked >= 0) throw faultAt(line + unmarked + 1, 'a line of a file must begin with +, - or a space');
  // Editors trim the space from an empty line, which must not change the set's hash.
  return { path, text: body.map((text) => text || ' ').join('\n') };
}

function parseBug(section: Section, files: Map<string, MarkedFile>): Bug {
  const fields = readFields(section);
  const given = severity.safeParse(fields.one('severity').toLowerCase());
  if (!given.success) throw faultAt(section.line, `severity must be one of ${SEVERITIES.join(', ')}`);
  if (!fields.prose) throw faultAt(section.line, 'a bug needs a description, after an empty line');
  const places = fields.all('at').map((text) => parsePlace(text, files, section.line));
  return { severity: given.data, places, description: fields.prose };
}

function parsePlace(text: string, files: Map<string, MarkedFile>, line: number): Place {
  const [, path, first, last = first] = /^(.+):(\d+)(?:-(\d+))?$/.exec(text) ?? [];
  if (!path) throw faultAt(line, '"at:" must be a path and lines, as in src/app.ts:12-14');
  const file = files.get(path);
  if (!file) throw faultAt(line, `${path} is not one of the record's files`);
  const [from, to] = [Number(first), Number(last)];
  const length = linesOf(file).findLast(({ number }) => number !== null)?.number ?? 0;
  if (from < 1 || to < from || to > length) {
    throw faultAt(
      line,
      `${text} must lie within the file's ${counted(length, 'line')}, counted after the change`,
    );
  }
  return { path, from, to };
}

export function printRecord({ title, language, description, files, bugs }: BenchmarkRecord): string {
  const prose = (text: string): string => text.replace(/^===/gm, ' ===');
  const printBug = (bug: Bug): string =>
    [
      '=== bug',
      `severity: ${bug.severity}`,
      ...bug.places.map((place) => `at: ${placeName(place)}`),
      `\n${prose(bug.description)}\n`,
    ].join('\n');
  return [
    `title: ${title}\nlanguage: ${language}\n\n${prose(description)}\n`,
    ...files.map(({ path, text }) => `=== file ${path}\n${text}\n`),
    ...bugs.map(printBug),
  ].join('\n');
}
