const TOLERANCE_SECONDS = 0.07;
const TRIMMED_SECONDS = 5;

export interface Agreement {
  fMeasure: number;
  /** Found minus true, in seconds, for each matched beat. */
  errors: number[];
}

/** Matches ascending times one to one within 70 ms, leaving out the first five seconds. */
export function compareTimes(allTrue: number[], allFound: number[]): Agreement {
  const [truth, found] = [allTrue, allFound].map((times) => times.filter((seconds) => seconds >= TRIMMED_SECONDS));
  const errors: number[] = [];
  let next = 0;
  for (const seconds of truth) {
    while (found[next] < seconds - TOLERANCE_SECONDS) next++;
    if (found[next] <= seconds + TOLERANCE_SECONDS) errors.push(found[next++] - seconds);
  }
  return { fMeasure: (2 * errors.length) / Math.max(1, truth.length + found.length), errors };
}

export function mean(values: number[]): number | undefined {
  return values.length > 0 ? values.reduce((sum, value) => sum + value, 0) / values.length : undefined;
}

export function median(values: number[]): number | undefined {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}
