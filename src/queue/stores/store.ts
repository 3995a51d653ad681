/** How long anything is kept that nobody has removed. Whoever still needs it then makes it again. */
export const KEEP_SECONDS = 6 * 3600;

/** Carries bytes between machines, in parts of a few megabytes. Names are of our own making. */
export interface Store {
  /** What a worker and a submitter must agree on. A folder may be mounted anywhere, so its path is not part of it. */
  description: string;
  /** How much one submitter may have in it at once. */
  budgetBytes: number;
  put(name: string, bytes: Uint8Array): Promise<void>;
  get(name: string): Promise<Buffer | undefined>;
  remove(name: string): Promise<void>;
  /** Removes what has been kept long enough, where the store does not do so itself. */
  sweep?(): Promise<void>;
}

export const LARGE_BUDGET_BYTES = 64 * 2 ** 30;

export const objectName = (name: string): string => `swagmusic-${name}`;

/** Only a file of ours is ever swept: the store may hold other things. */
export function hasExpired(file: string, modifiedAt: number): boolean {
  return /^swagmusic-[0-9a-f]{32}-\d+$/.test(file) && Date.now() - modifiedAt > KEEP_SECONDS * 1000;
}
