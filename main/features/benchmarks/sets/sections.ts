import { Refusal } from '#shared/errors.ts';

/** The part of a record file from one `=== kind argument` line to the next. */
export interface Section {
  kind: string;
  argument: string;
  /** The number of its heading's line. */
  line: number;
  body: string[];
}

/** A fault at a line of a record file. */
export const faultAt = (line: number, problem: string): Refusal =>
  new Refusal(400, `line ${line}: ${problem}`);

const HEADING = /^=== +(\S+) *(.*)$/s;

/** What comes before the first heading is a section of the kind `header`. */
export function splitSections(text: string): [header: Section, ...rest: Section[]] {
  const header: Section = { kind: 'header', argument: '', line: 0, body: [] };
  const rest: Section[] = [];
  for (const [index, line] of text.split(/\r*\n/).entries()) {
    const [, kind, argument = ''] = HEADING.exec(line) ?? [];
    if (kind) rest.push({ kind: kind.toLowerCase(), argument: argument.trim(), line: index + 1, body: [] });
    else (rest.at(-1) ?? header).body.push(line);
  }
  for (const { body } of rest) while (body.at(-1) === '') body.pop();
  return [header, ...rest];
}

/** Reads the `name: value` lines that open a section, and the prose after them. */
export function readFields(section: Section): {
  all(name: string): string[];
  one(name: string): string;
  prose: string;
} {
  const blank = section.body.findIndex((line) => line.trim() === '');
  const end = blank === -1 ? section.body.length : blank;
  const fields = section.body.slice(0, end).map((line, index) => {
    const [, name, value = ''] = /^\s*(\w+):(.*)$/s.exec(line) ?? [];
    if (!name) throw faultAt(section.line + index + 1, 'expected "name: value", or an empty line');
    return { name: name.toLowerCase(), value: value.trim() };
  });
  const all = (name: string): string[] => {
    const values = fields.filter((field) => field.name === name && field.value).map((field) => field.value);
    if (values.length === 0) throw faultAt(section.line || 1, `"${name}:" is missing`);
    return values;
  };
  return { all, one: (name) => all(name)[0]!, prose: section.body.slice(end).join('\n').trim() };
}
