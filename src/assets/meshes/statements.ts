import { InputError } from '../../errors.js';

export interface Statement {
  /** In lower case. */
  keyword: string;
  /** All that follows the keyword. */
  rest: string;
  /** At least `least` numbers, up to a comment. */
  numbers(least: number): number[];
  refuse(problem: string): never;
}

/** The lines of an OBJ or MTL file. Exporters write comments and names in any code page, so none is insisted on. */
export function* statementsOf(bytes: Buffer, source: string): Generator<Statement> {
  if (bytes.subarray(0, 256).includes(0))
    throw new InputError(`${source} is not plain text. Export it again, or save it with the encoding UTF-8.`);
  let [at, carried] = [0, ''];
  for (const [, text] of new TextDecoder().decode(bytes).matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    const line = ++at;
    // A backslash carries a statement on to the next line, but a comment may end in a Windows path.
    if (text.endsWith('\\') && !text.includes('#')) {
      carried += `${text.slice(0, -1)} `;
      continue;
    }
    const joined = (carried + text).trim();
    carried = '';
    const [keyword] = joined.split(/\s/, 1);
    const rest = joined.slice(keyword.length).trim();
    const refuse = (problem: string): never => {
      throw new InputError(`${source}, line ${line}: ${problem}. Export it again.`);
    };
    const numbers = (least: number): number[] => {
      const values = wordsOf(rest).map(Number);
      if (values.length >= least && values.every(Number.isFinite)) return values;
      return refuse(`expected ${least} numbers such as 0.5, and found ${JSON.stringify(rest.slice(0, 60))}`);
    };
    yield { keyword: keyword.toLowerCase(), rest, numbers, refuse };
  }
}

/** The words before any comment. */
export function wordsOf(rest: string): string[] {
  return rest.split('#', 1)[0].match(/\S+/g) ?? [];
}
