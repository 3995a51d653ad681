import { closest, distance } from 'fastest-levenshtein';
import { z } from 'zod';
import { InputError } from '../errors.js';

/** ` Did you mean "x"?` if one of `names` is near `word`, else the list of them. */
export function suggestion(word: string, names: readonly string[]): string {
  const lower = names.map((name) => name.toLowerCase());
  const typed = word.slice(0, 80).toLowerCase();
  const nearest = closest(typed, lower);
  if (nearest !== undefined && distance(typed, nearest) <= Math.max(2, typed.length / 3)) {
    return ` Did you mean "${names[lower.indexOf(nearest)]}"?`;
  }
  return ` Choose from ${names.join(', ')}.`;
}

/** The names of the fields that `schema` allows at `path`. */
function fieldsAt(schema: z.core.$ZodType, path: readonly PropertyKey[]): string[] {
  if (schema instanceof z.ZodObject) {
    const inner = schema.shape[String(path[0])];
    return path.length === 0 ? Object.keys(schema.shape) : inner ? fieldsAt(inner, path.slice(1)) : [];
  }
  if (schema instanceof z.ZodArray) return fieldsAt(schema.element, path.slice(1));
  if (schema instanceof z.ZodRecord) return fieldsAt(schema.valueType, path.slice(1));
  if (schema instanceof z.ZodUnion) return schema.options.flatMap((option) => fieldsAt(option, path));
  if (schema instanceof z.ZodPipe) return fieldsAt(schema.in, path);
  const { innerType } = schema._zod.def as { innerType?: z.core.$ZodType };
  return innerType ? fieldsAt(innerType, path) : [];
}

const HINTS: Record<string, string> = { string: ' Put quotes around it.', array: ' Write a list as [a, b].' };

/** Parses `value`, or throws an InputError that names the first wrong field. `nameOf` says how users know a field. */
export function validate<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  nameOf: (path: string) => string,
): z.output<Schema> {
  const result = schema.safeParse(value, { reportInput: true });
  if (result.success) return result.data;
  const { issues } = result.error;
  // A misspelt field often causes the other complaints.
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
  const path = issue.path.map(String);
  if (issue.code === 'unrecognized_keys') {
    const [key] = issue.keys;
    throw new InputError(
      `${nameOf([...path, key].join('.'))} does not exist.${suggestion(key, fieldsAt(schema, path))}`,
    );
  }
  const name = nameOf(path.join('.'));
  const given =
    typeof issue.input === 'object' || issue.input === undefined ? undefined : JSON.stringify(issue.input).slice(0, 60);
  if (issue.code === 'invalid_value' && given) {
    throw new InputError(`${name} cannot be ${given}.${suggestion(String(issue.input), issue.values.map(String))}`);
  }
  const reason = issue.message.replace(/^(Invalid \w+|Too \w+): /, '').replace(/\.$/, '');
  const hint = (issue.code === 'invalid_type' && given && HINTS[issue.expected]) || '';
  throw new InputError(`${name} ${given ? `cannot be ${given}` : 'is wrong'}: ${reason}.${hint}`);
}
