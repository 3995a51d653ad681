import { createStudio, type Studio } from './studio.js';

const LINGER_MILLISECONDS = 5000;

interface Loan {
  studio: Studio;
  borrowers: number;
  timer?: NodeJS.Timeout;
}

/** One for each back end that has been asked for. */
const loans = new Map<string | undefined, Loan>();

function retire(key: string | undefined, loan: Loan): Promise<void> {
  clearTimeout(loan.timer);
  if (loans.get(key) === loan) loans.delete(key);
  return loan.studio.close();
}

/** Lends a studio of one process that lingers between calls, without keeping this process alive. */
export async function borrowStudio<T>(work: (studio: Studio) => Promise<T>): Promise<T> {
  const key = process.env.SWAGMUSIC_GL;
  const loan = loans.get(key) ?? { studio: createStudio(1), borrowers: 0 };
  loans.set(key, loan);
  clearTimeout(loan.timer);
  loan.borrowers++;
  try {
    return await work(loan.studio);
  } catch (error) {
    // The fault may be its display's, so the next call starts afresh.
    if (loans.get(key) === loan) loans.delete(key);
    throw error;
  } finally {
    if (--loan.borrowers === 0) {
      if (loans.get(key) === loan) loan.timer = setTimeout(retire, LINGER_MILLISECONDS, key, loan).unref();
      else await retire(key, loan);
    }
  }
}

/** Stops lingering processes now, for a program that wants none left at the moment it exits. */
export async function closeWarmStudios(): Promise<void> {
  await Promise.all([...loans].map(([key, loan]) => retire(key, loan)));
}
