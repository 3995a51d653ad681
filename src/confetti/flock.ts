import { wrap } from '../maths/scalar.js';
import { type Batch, createBatchMaker, Field } from './batch.js';
import { BATCH_SECONDS, type Emitter, staySeconds } from './emitter.js';
import { coasted, fallen, GRAVITY } from './flight.js';
import type { ConfettiSettings } from './settings.js';

/** A piece at one moment is x, y, z, radius, theta, phi, style and a spare. */
export const PIECE_LENGTH = 8;
/** `pieces` always holds a whole number of rows of this many, so that it can be a texture as it is. */
export const PIECES_PER_ROW = 1024;

/** Paper curls, and never lies quite flat. */
const RESTING_TILT = 0.25;
const SWAYS_PER_RADIAN = 0.28;

/** The pieces that are alive at one moment, oldest batch first. */
export interface Flock {
  count: number;
  /** Replaced by a longer array when it is outgrown. */
  pieces: Float32Array;
  /** Depends on the time alone. */
  moveTo(seconds: number): void;
}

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

/** Writes a batch's live pieces from `end` on, and gives the new end. */
function place(records: Float32Array, seconds: number, manner: Manner, pieces: Float32Array, end: number): number {
  const { lastSize, fadeRate, sway } = manner;
  let to = end;
  for (let at = 0; at < records.length; at += Field.count) {
    const age = seconds - records[at + Field.birth];
    const left = records[at + Field.life] - age;
    if (age < 0 || left <= 0) continue;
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

/** Keeps only the batches that can still have a piece in view, so memory does not grow with time. */
export function createFlock(settings: ConfettiSettings, emitter: Emitter, seed: number): Flock {
  const makeBatch = createBatchMaker(settings, emitter, seed);
  const memorySeconds = emitter.longestFlightSeconds + staySeconds(settings, emitter.ground, 1);
  const batches = new Array<(Batch & { index: number }) | undefined>(Math.ceil(memorySeconds / BATCH_SECONDS) + 1);
  const { lastSize, fadeSeconds } = emitter.ground;
  const manner = { lastSize, fadeRate: (1 - lastSize) / fadeSeconds, sway: 1.8 * settings.flutter };
  const flock: Flock = {
    count: 0,
    pieces: new Float32Array(PIECES_PER_ROW * PIECE_LENGTH),
    moveTo(seconds) {
      const last = Math.floor(seconds / BATCH_SECONDS);
      let end = 0;
      for (let index = last - batches.length + 1; index <= last; index++) {
        const slot = wrap(index, batches.length);
        let batch = batches[slot];
        if (batch?.index !== index) batch = batches[slot] = { ...makeBatch(index), index };
        const age = seconds - index * BATCH_SECONDS;
        if (age >= batch.lastsSeconds) continue;
        makeRoom(end / PIECE_LENGTH + batch.records.length / Field.count);
        end = place(batch.records, age, manner, flock.pieces, end);
      }
      flock.count = end / PIECE_LENGTH;
    },
  };

  function makeRoom(count: number): void {
    const full = flock.pieces;
    if (count * PIECE_LENGTH <= full.length) return;
    flock.pieces = new Float32Array(Math.ceil((1.25 * count) / PIECES_PER_ROW) * PIECES_PER_ROW * PIECE_LENGTH);
    flock.pieces.set(full);
  }
  return flock;
}
