import { coasted, fallen, GRAVITY } from './flight.js';
import { MOST_COLORS } from './settings.js';

/** Where each number that is fixed at a piece's launch lies in its record. Times count from the batch's start. */
// biome-ignore format: a layout reads best in groups
export enum Field {
  birth, life, flight, drag,
  x, y, z, vx, vy, vz,
  thetaRate, phiRate, size, style,
  count,
}

/** A style is shape * STYLES_PER_SHAPE + colour, with the angle that it is cut at, in turns, as its fraction. */
export const STYLES_PER_SHAPE = 16;
export const FOIL_COLOR = MOST_COLORS;

/** A piece at one moment is x, y, z, radius, theta, phi, style and a spare. */
export const PIECE_LENGTH = 8;

/** Paper curls, and never lies quite flat. */
const RESTING_TILT = 0.25;
/** Changes no index, but shows the compiler that adding to one cannot overflow, which saves a tenth of the time. */
const SAFE_INDEX = 0xfffffff;
const SWAYS_PER_RADIAN = 0.28;

/** A stand-in for a sine of period 1, made of two parabolas. */
function swing(turns: number): number {
  const within = turns - Math.floor(turns) - 0.5;
  return 16 * within * (0.5 - Math.abs(within));
}

/** What all the pieces of a flock share. */
interface Manner {
  lastSize: number;
  fadeRate: number;
  /** How far a piece sways, in radii. */
  sway: number;
}

/** Writes a batch's live pieces from `end` on, and gives the new end. The longest-lived record must come first. */
export function placePieces(
  records: Float32Array,
  seconds: number,
  manner: Manner,
  pieces: Float32Array,
  end: number,
): number {
  const { lastSize, fadeRate, sway } = manner;
  let to = end;
  for (let next = 0; next < records.length; next += Field.count) {
    const at = next & SAFE_INDEX;
    to &= SAFE_INDEX;
    const age = seconds - records[at + Field.birth];
    const left = records[at + Field.life] - age;
    if (left <= 0) break;
    if (age < 0) continue;
    const flight = records[at + Field.flight];
    const flown = Math.min(age, flight);
    const drag = records[at + Field.drag];
    const size = records[at + Field.size];
    const fall = fallen(flown, drag);
    const coast = coasted(flown, drag, fall);
    // Both angles are counted back from the landing, so that a piece arrives lying down.
    const theta = records[at + Field.thetaRate] * (flown - flight);
    const phi = records[at + Field.phiRate] * (flown - flight) + RESTING_TILT;
    // A piece sways as it turns, and more as the air takes over from the throw.
    const swayed = sway * size * drag * coast * swing(theta * SWAYS_PER_RADIAN);
    pieces[to] = records[at + Field.x] + records[at + Field.vx] * coast + swayed;
    pieces[to + 1] = records[at + Field.y] + records[at + Field.vy] * coast + GRAVITY * fall;
    pieces[to + 2] = records[at + Field.z] + records[at + Field.vz] * coast;
    pieces[to + 3] = size * Math.min(lastSize + left * fadeRate, 1);
    pieces[to + 4] = theta;
    pieces[to + 5] = phi;
    pieces[to + 6] = records[at + Field.style];
    to += PIECE_LENGTH;
  }
  return to;
}
