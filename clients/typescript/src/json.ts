import { types } from 'node:util';
import { AssayError, LocalFile } from './types.ts';

/** As JSON.stringify, but it throws for what that would turn into null or {}, naming the place. */
export function writeJson(root: object, keep: (file: LocalFile) => string): string {
  const paths = new Map<object, string>();
  return JSON.stringify(root, function (this: Record<string, unknown>, key: string, value: unknown) {
    const pathHere = (): string => {
      const parent = paths.get(this);
      if (Array.isArray(this)) return `${parent}[${key}]`;
      return parent ? `${parent}.${key}` : key;
    };
    if (value instanceof LocalFile) return keep(value);
    // A Date has become text or null by now, so its holder is asked for the original.
    const what = value === null && types.isDate(this[key]) ? 'an invalid Date' : describeUnwritable(value);
    if (what) throw new AssayError(`${pathHere()} is ${what}, which JSON cannot hold`);
    if (typeof value !== 'object' || value === null) return value;
    const written = types.isTypedArray(value) ? Array.from<unknown>(value) : value;
    paths.set(written, pathHere());
    return written;
  });
}

function describeUnwritable(value: unknown): string | undefined {
  if (typeof value === 'number' && !Number.isFinite(value)) return String(value);
  if (typeof value === 'bigint') return 'of type BigInt';
  if (typeof value !== 'object' || value === null) return undefined;
  if (Array.isArray(value) || types.isTypedArray(value) || types.isBoxedPrimitive(value)) return undefined;
  // A Map, a Set, a Promise and their like keep their content out of their properties.
  const type = Object.prototype.toString.call(value).slice('[object '.length, -1);
  return type !== 'Object' && Object.keys(value).length === 0 ? `of type ${type}` : undefined;
}
