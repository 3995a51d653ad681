import { InputError } from '../errors.js';

/** Unvalidated preset data. */
export type Fields = Record<string, unknown>;

export function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Objects merge field by field, and anything else replaces. `null` restores a field's default. */
export function mergeFields(base: Fields, changes: Fields): Fields {
  const merged = new Map(Object.entries(base));
  for (const [key, value] of Object.entries(changes)) {
    const before = merged.get(key);
    if (value === null) merged.delete(key);
    else if (isFields(value)) merged.set(key, mergeFields(isFields(before) ? before : {}, value));
    else if (value !== undefined) merged.set(key, value);
  }
  return Object.fromEntries(merged);
}

/** A copy of `data` with `value` at a path of field names and list positions. `null` restores the default. */
export function withField(data: unknown, [key, ...rest]: readonly string[], value: unknown): unknown {
  if (key === undefined) return isFields(value) ? mergeFields(isFields(data) ? data : {}, value) : value;
  if (Array.isArray(data)) {
    const index = Number(key);
    if (!/^\d+$/.test(key) || index > data.length) {
      throw new InputError(
        `In the path of a preset field, "${key}" is not a position in a list of ${data.length}. Use 0 to ${data.length}.`,
      );
    }
    return data.toSpliced(index, 1, withField(data[index], rest, value));
  }
  const fields = new Map(Object.entries(isFields(data) ? data : {}));
  if (value === null && rest.length === 0) fields.delete(key);
  else fields.set(key, withField(fields.get(key), rest, value));
  return Object.fromEntries(fields);
}

/** A copy of `data` with each path of a file, in a field named `file` or `...File`, passed through `change`. */
export function mapFiles<T>(data: T, change: (path: string) => string): T {
  if (Array.isArray(data)) return data.map((item) => mapFiles(item, change)) as T;
  if (!isFields(data)) return data;
  const entries = Object.entries(data).map(([key, value]) => {
    const isFile = /^file$|File$/.test(key) && typeof value === 'string' && value !== '';
    return [key, isFile ? change(value) : mapFiles(value, change)];
  });
  return Object.fromEntries(entries);
}
