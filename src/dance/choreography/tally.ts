import type { Entry } from './repertoire.js';

/** What has been danced so far, phrase by phrase. It keeps a song varied. */
export interface Tally {
  add(entry: Entry): void;
  /** It has had its share of the song, or has just been danced twice running. */
  isOverused(entry: Entry): boolean;
  /** The song has shown too few moves for how far it has come. */
  wantsNew(): boolean;
  /** How welcome a move is now: less for having been danced lately, or often. */
  welcome(entry: Entry): number;
}

/** No move takes more than this share of a song, as long as there are others to choose. */
const LARGEST_SHARE = 0.15;
/** A whole song shows at least this many moves, however often its sections repeat. */
const FEWEST_MOVES = 14;
const PHRASES_TO_FORGET = 7;
/** A preset that defines a move wants to see it: soon, and then more often than others. */
const [FIRST_CUSTOM_WELCOME, CUSTOM_WELCOME] = [2000, 8];

export function createTally(phraseCount: number): Tally {
  const danced = new Map<Entry, { uses: number; lastPhrase: number }>();
  let phrase = 0;
  let lastTwo: (Entry | undefined)[] = [undefined, undefined];
  const isOverused = (entry: Entry): boolean =>
    lastTwo.every((last) => last === entry) ||
    (danced.get(entry)?.uses ?? 0) + 1 > Math.max(1, LARGEST_SHARE * phraseCount);
  const wantsNew = (): boolean => danced.size < (Math.min(FEWEST_MOVES, phraseCount / 2) * (phrase + 1)) / phraseCount;
  return {
    add(entry) {
      lastTwo = [lastTwo[1], entry];
      danced.set(entry, { uses: (danced.get(entry)?.uses ?? 0) + 1, lastPhrase: phrase++ });
    },
    isOverused,
    wantsNew,
    welcome(entry) {
      const past = danced.get(entry);
      if (!past) return entry.isCustom ? FIRST_CUSTOM_WELCOME : 1;
      const forgotten = Math.min(1, (phrase - past.lastPhrase) / PHRASES_TO_FORGET);
      const share = (forgotten * forgotten * forgotten * forgotten) / (1 + 2 * past.uses);
      return share * (entry.isCustom ? CUSTOM_WELCOME : 1) * (isOverused(entry) || wantsNew() ? 1e-3 : 1);
    },
  };
}
