import { clamp } from '../../maths/scalar.js';

/** Each state is one position in one metre. `cost` is paid on every beat, and makes four the default. */
const STATES = [
  { beatsPerBar: 4, cost: 0 },
  { beatsPerBar: 3, cost: 0.04 },
].flatMap((metre) => Array.from({ length: metre.beatsPerBar }, (_, index) => ({ ...metre, position: index + 1 })));
const ODD_BAR_COST = 9;
const METRE_CHANGE_COST = 14;
const SUREST = 0.97;

export interface Bars {
  positions: number[];
  /** The prevailing metre. */
  beatsPerBar: number;
}

/** Counts beats into bars, given each one's chance of being a downbeat. A bar may be cut short, and the metre may change. */
export function countBars(downbeatChances: number[]): Bars {
  const cameFrom = new Uint8Array(downbeatChances.length * STATES.length);
  let scores = STATES.map(() => 0);
  downbeatChances.forEach((rawChance, beat) => {
    const chance = clamp(rawChance, 1 - SUREST, SUREST);
    scores = STATES.map((state, index) => {
      const arrivals = scores.map((score, from) => score - stepCost(from, index));
      const best = Math.max(...arrivals);
      cameFrom[beat * STATES.length + index] = arrivals.indexOf(best);
      return best - state.cost + Math.log(state.position === 1 ? chance : 1 - chance);
    });
  });
  const path: typeof STATES = [];
  for (let beat = downbeatChances.length - 1, index = scores.indexOf(Math.max(...scores)); beat >= 0; beat--) {
    path.push(STATES[index]);
    index = cameFrom[beat * STATES.length + index];
  }
  const inThree = path.filter((state) => state.beatsPerBar === 3).length;
  return { positions: path.reverse().map((state) => state.position), beatsPerBar: inThree > path.length / 2 ? 3 : 4 };
}

function stepCost(fromIndex: number, toIndex: number): number {
  const from = STATES[fromIndex];
  const to = STATES[toIndex];
  if (to.position > 1) return toIndex === fromIndex + 1 ? 0 : Number.POSITIVE_INFINITY;
  if (to.beatsPerBar !== from.beatsPerBar) return METRE_CHANGE_COST;
  return from.position === from.beatsPerBar ? 0 : ODD_BAR_COST;
}
