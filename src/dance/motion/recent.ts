/** Remembers the last few results of `make`, so that playing in order is cheap and memory stays flat. */
export function rememberRecent<Result>(most: number, make: (index: number) => Result): (index: number) => Result {
  const results = new Map<number, Result>();
  return (index) => {
    let result = results.get(index);
    if (result === undefined) {
      result = make(index);
      results.set(index, result);
      if (results.size > most) results.delete(results.keys().next().value as number);
    }
    return result;
  };
}
