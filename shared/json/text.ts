import { LIMITS } from '../limits.ts';

/**
 * A user's JSON value, held as compact source text. Parsing it would round long numbers and
 * reorder keys such as "2" and "1".
 */
export type JsonText = string & { readonly jsonText: unique symbol };

const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const COLON = 0x3a;
const COMMA = 0x2c;
const ESCAPED_SURROGATE = /\\u[dD][89a-fA-F]/;

const opens = (code: number): boolean => code === 0x7b || code === 0x5b;
const closes = (code: number): boolean => code === 0x7d || code === 0x5d;
const isSpace = (code: number): boolean => code === 0x20 || code === 0x0a || code === 0x0d || code === 0x09;

/** The index just past the string literal that opens at `start`. */
export function stringEnd(source: string, start: number): number {
  for (let quote = source.indexOf('"', start + 1); quote !== -1; quote = source.indexOf('"', quote + 1)) {
    let before = quote - 1;
    while (source.charCodeAt(before) === BACKSLASH) before--;
    if ((quote - before) % 2 === 1) return quote + 1;
  }
  return source.length;
}

function checkDepth(depth: number): void {
  if (depth > LIMITS.jsonDepth) throw new SyntaxError(`nested more than ${LIMITS.jsonDepth} levels deep`);
}

/** The index of the comma or bracket that ends the value starting at `start`. */
export function valueEnd(source: string, start: number): number {
  let depth = 0;
  for (let at = start; at < source.length; at++) {
    const code = source.charCodeAt(at);
    if (code === QUOTE) at = stringEnd(source, at) - 1;
    else if (opens(code)) checkDepth(++depth);
    else if (closes(code) ? depth-- === 0 : code === COMMA && depth === 0) return at;
  }
  return source.length;
}

/** Drops the spacing and needless escapes of valid JSON, so that equal values have equal text. */
function compact(source: string): JsonText {
  let result = '';
  let copied = 0;
  for (let at = 0; at < source.length;) {
    const code = source.charCodeAt(at);
    const end = code === QUOTE ? stringEnd(source, at) : at + 1;
    if (isSpace(code)) {
      result += source.slice(copied, at);
      copied = end;
    } else if (code === QUOTE && source.slice(at, end).includes('\\')) {
      const text = JSON.parse(source.slice(at, end)) as string;
      result += source.slice(copied, at) + JSON.stringify(text.toWellFormed());
      copied = end;
    }
    at = end;
  }
  return (result + source.slice(copied)) as JsonText;
}

/** Checks that `source` is one JSON value, and keeps it as text. Throws a SyntaxError otherwise. */
export function toJsonText(source: string): JsonText {
  valueEnd(source, 0);
  JSON.parse(source);
  return compact(source);
}

/** A value that Assay made itself, as JSON text. */
export function jsonTextOf(value: unknown): JsonText {
  return JSON.stringify(value) as JsonText;
}

/** Keys that lead to verbatim values. A path passes through arrays without naming an index. */
type KeyTree = Map<string, KeyTree | 'verbatim'>;

const trees = new WeakMap<readonly string[], KeyTree>();
const NO_PATHS: readonly string[] = [];

function treeOf(paths: readonly string[]): KeyTree {
  const known = trees.get(paths);
  if (known) return known;
  const tree: KeyTree = new Map();
  for (const [key, below] of Map.groupBy(paths, (path) => path.split('.')[0]!)) {
    tree.set(key, below.includes(key) ? 'verbatim' : treeOf(pathsUnder(key, below)));
  }
  trees.set(paths, tree);
  return tree;
}

/** The paths as seen from inside one key. */
export function pathsUnder(key: string, paths: readonly string[]): string[] {
  return paths.filter((path) => path.startsWith(`${key}.`)).map((path) => path.slice(key.length + 1));
}

/**
 * Parses JSON with a bound on its depth, and with U+FFFD for half a surrogate pair. The value at
 * each of `verbatimPaths`, such as `parts.data`, comes back as JsonText.
 */
export function parseJson(source: string, verbatimPaths = NO_PATHS): unknown {
  let quoted = '';
  let copied = 0;
  let keyStart = 0;
  let keyEnd = 0;
  // The tree of each open bracket, and that of the value which comes next.
  const open: (KeyTree | undefined)[] = [];
  let next: KeyTree | undefined = treeOf(verbatimPaths);

  for (let at = 0; at < source.length; at++) {
    const code = source.charCodeAt(at);
    if (code === QUOTE) {
      keyStart = at;
      keyEnd = stringEnd(source, at);
      at = keyEnd - 1;
    } else if (opens(code)) checkDepth(open.push(next));
    else if (closes(code)) next = open.pop();
    else if (code === COLON) {
      const branch = open.at(-1)?.get(keyAt(source, keyStart, keyEnd));
      next = branch === 'verbatim' ? undefined : branch;
      if (branch !== 'verbatim') continue;
      const end = valueEnd(source, at + 1);
      quoted += source.slice(copied, at + 1) + JSON.stringify(verbatimValue(source, at + 1, end));
      copied = end;
      at = end - 1;
    }
  }

  const text = quoted + source.slice(copied);
  return ESCAPED_SURROGATE.test(text) ? JSON.parse(text, wellFormed) : JSON.parse(text);
}

function keyAt(source: string, start: number, end: number): string {
  const key = source.slice(start + 1, end - 1);
  return key.includes('\\') ? (JSON.parse(source.slice(start, end)) as string) : key;
}

function verbatimValue(source: string, start: number, end: number): JsonText {
  const value = source.slice(start, end);
  JSON.parse(value);
  return compact(value);
}

function wellFormed(_key: string, value: unknown): unknown {
  return typeof value === 'string' ? value.toWellFormed() : value;
}

/** Serialises `fields`, followed by members whose values are JSON text already. */
export function objectText(fields: object, verbatim: Record<string, string | null>): JsonText {
  let text = JSON.stringify(fields).slice(0, -1);
  for (const key in verbatim) text += `${text.length > 1 ? ',' : ''}${JSON.stringify(key)}:${verbatim[key]}`;
  return `${text}}` as JsonText;
}

export function arrayText(items: readonly string[]): JsonText {
  return `[${items.join(',')}]` as JsonText;
}

/** The inverse of `parseJson`: the JsonText at each of `verbatimPaths` is written as it is. */
export function stringifyJson(value: unknown, verbatimPaths = NO_PATHS): JsonText {
  return write(value, verbatimPaths.length > 0 ? treeOf(verbatimPaths) : undefined) as JsonText;
}

function write(value: unknown, tree?: KeyTree | 'verbatim'): string {
  if (tree === 'verbatim') return typeof value === 'string' ? value : JSON.stringify(value);
  if (!tree || typeof value !== 'object' || value === null) return JSON.stringify(value);
  // Added up, since joining would copy each case's text again at every level.
  let text = '';
  if (Array.isArray(value)) {
    for (const item of value) text += `${text && ','}${write(item ?? null, tree)}`;
    return `[${text}]`;
  }
  for (const [key, member] of Object.entries(value)) {
    if (member !== undefined) text += `${text && ','}${JSON.stringify(key)}:${write(member, tree.get(key))}`;
  }
  return `{${text}}`;
}

/** JSON text without its escapes, which would run into the words after them. */
export function wordsOfJson(source: string): string {
  return source.replace(/\\(?:u[0-9a-f]{4}|.)/g, ' ');
}
