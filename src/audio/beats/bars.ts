/** The places of the evidence, in its order. */
const STATES = [4, 3].flatMap((beatsPerBar) =>
  Array.from({ length: beatsPerBar }, (_, index) => ({ beatsPerBar, position: index + 1 })),
);
const ODD_BAR_COST = 20;
const METRE_CHANGE_COST = 30;
/** No single beat rules a place out. */
const LEAST_CHANCE = 0.03;

export interface Bars {
  positions: number[];
  /** The prevailing metre. */
  beatsPerBar: number;
}

/** Counts beats into bars, given each one's chance of every place. A bar may be cut short, and the metre may change. */
export function countBars(placeChances: number[][]): Bars {
  const cameFrom = new Uint8Array(placeChances.length * STATES.length);
  let scores = STATES.map(() => 0);
  placeChances.forEach((chances, beat) => {
    scores = STATES.map((_, index) => {
      const arrivals = scores.map((score, from) => score - stepCost(from, index));
      const best = Math.max(...arrivals);
      cameFrom[beat * STATES.length + index] = arrivals.indexOf(best);
      return best + Math.log(chances[index] + LEAST_CHANCE);
    });
  });
  const path: typeof STATES = [];
  for (let beat = placeChances.length - 1, index = scores.indexOf(Math.max(...scores)); beat >= 0; beat--) {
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
