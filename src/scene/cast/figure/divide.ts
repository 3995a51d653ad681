import { Vector3 } from 'three';
import type { Surface } from './surface.js';

const STEPS = 20;
const FEWEST_STEPS_IN_SPAN = 2;
const FEWEST_COLUMNS = 4;
/** Where the curves that are measured lie, as shares of the way across. */
const PROBES = { us: [0.03, 0.3, 0.55, 0.8], vs: [0, 0.25, 0.5] };

type Direction = keyof typeof PROBES;

const [start, middle, end] = [new Vector3(), new Vector3(), new Vector3()];
const measured = { us: new WeakMap<Surface, Float64Array[]>(), vs: new WeakMap<Surface, Float64Array[]>() };

/** For each small step of each span, the root of how far its chord sags. Sag grows with the square of length, so roots add up. */
function measure(surface: Surface, direction: Direction): Float64Array[] {
  const [breaks, across] = direction === 'us' ? [surface.us, surface.vs] : [surface.vs, surface.us];
  const range = breaks[breaks.length - 1] - breaks[0];
  return breaks.slice(1).map((to, span) => {
    const from = breaks[span];
    const bends = new Float64Array(Math.max(FEWEST_STEPS_IN_SPAN, Math.ceil((STEPS * (to - from)) / range))).fill(1e-6);
    for (const share of PROBES[direction]) {
      const probe = across[0] + share * (across[across.length - 1] - across[0]);
      const pointAt = (step: number, result: Vector3): Vector3 => {
        const along = from + ((to - from) * step) / bends.length;
        return direction === 'us' ? surface.pointAt(along, probe, result) : surface.pointAt(probe, along, result);
      };
      pointAt(0, end);
      for (let step = 0; step < bends.length; step++) {
        pointAt(step + 0.5, middle).sub(start.copy(end));
        const chord = start.sub(pointAt(step + 1, end));
        bends[step] = Math.max(bends[step], Math.sqrt(middle.cross(chord).length() / (chord.length() || 1)));
      }
    }
    return bends;
  });
}

/** A surface's `us` or `vs`, with cuts added where it bends, so that no chord strays much over `tolerance` from it. */
export function divide(surface: Surface, direction: Direction, tolerance: number): number[] {
  const spans = measured[direction].get(surface) ?? measure(surface, direction);
  measured[direction].set(surface, spans);
  const breaks = surface[direction];
  const cuts = [breaks[0]];
  for (const [span, bends] of spans.entries()) {
    const length = breaks[span + 1] - breaks[span];
    const total = bends.reduce((sum, bend) => sum + bend);
    const fewest = direction === 'us' ? Math.ceil(FEWEST_COLUMNS * length) : 1;
    const pieces = Math.max(fewest, Math.round(total / Math.sqrt(tolerance)));
    for (let piece = 1, step = 0, met = 0; piece < pieces; piece++) {
      const goal = (total * piece) / pieces;
      while (met + bends[step] < goal) met += bends[step++];
      cuts.push(breaks[span] + (length * (step + (goal - met) / bends[step])) / bends.length);
    }
    cuts.push(breaks[span + 1]);
  }
  return cuts;
}
