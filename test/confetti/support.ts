import { PIECE_LENGTH } from '../../src/confetti/pieces.js';
import { flockOf } from '../../src/scene/confetti/source.js';
import { createPerformance } from '../../src/show/performance.js';

/** The fields that give the plain form. */
export const PLAIN = [
  'confetti.fountain.jets=plain',
  'confetti.fountain.surge=0',
  'confetti.air=false',
  'confetti.foil=0',
  'confetti.shapes=["rectangle"]',
];

/** A show's confetti as it is handed to GL. `floorGloss` is a number where there is a floor. */
export function confettiOf(show, floorGloss = undefined) {
  const performance = createPerformance(show);
  const flock = flockOf({ ...performance, floorGloss });
  const at = (seconds) => {
    flock.moveTo(seconds);
    return Array.from({ length: flock.count }, (_, index) => {
      const [x, y, z, radius, theta, phi, style] = flock.pieces.subarray(index * PIECE_LENGTH);
      return { x, y, z, radius, theta, phi, style };
    });
  };
  /** Each piece that lives through all the times, at each of them. A style holds a random fraction, so it is a name. */
  const follow = (...times) => {
    const frames = times.map((seconds) => {
      const pieces = at(seconds);
      const once = ({ style }) => pieces.filter((other) => other.style === style).length === 1;
      return new Map(pieces.filter(once).map((piece) => [piece.style, piece]));
    });
    return [...frames[0].keys()]
      .map((name) => frames.map((frame) => frame.get(name)))
      .filter((path) => path.every(Boolean));
  };
  return { ...performance, flock, at, follow };
}

export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
