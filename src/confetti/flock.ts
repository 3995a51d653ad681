import { wrap } from '../maths/scalar.js';
import {
  BATCH_SECONDS,
  type Batch,
  createBatchMaker,
  type Emitter,
  FIELD,
  longestStaySeconds,
  RECORD_LENGTH,
} from './batch.js';
import { coasted, fallen, GRAVITY } from './flight.js';
import type { ConfettiSettings } from './settings.js';

/** A piece at one moment is x, y, z, radius, theta, phi, style and a spare. */
export const PIECE_LENGTH = 8;
/** `pieces` always holds a whole number of rows of this many, so that it can be a texture as it is. */
export const PIECES_PER_ROW = 1024;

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

/** Writes a batch's live pieces from `end` on, and gives the new end. */
function place(records: Float32Array, seconds: number, fadeRate: number, pieces: Float32Array, end: number): number {
  let to = end;
  for (let at = 0; at < records.length; at += RECORD_LENGTH) {
    const age = seconds - records[at + FIELD.birth];
    const left = records[at + FIELD.life] - age;
    if (age < 0 || left <= 0) continue;
    const flight = records[at + FIELD.flight];
    const flown = Math.min(age, flight);
    const drag = records[at + FIELD.drag];
    const fall = fallen(flown, drag);
    const coast = coasted(flown, drag, fall);
    const theta = records[at + FIELD.theta];
    // Flutter sets in as the throw wears off.
    const slowed = drag * coast;
    const sway = records[at + FIELD.sway] * slowed * slowed;
    const turns = theta + records[at + FIELD.swayRate] * flown;
    const shrunk = left * fadeRate;
    pieces[to] = records[at + FIELD.x] + records[at + FIELD.vx] * coast + sway * swing(turns);
    pieces[to + 1] = records[at + FIELD.y] + records[at + FIELD.vy] * coast + GRAVITY * fall;
    pieces[to + 2] = records[at + FIELD.z] + records[at + FIELD.vz] * coast;
    pieces[to + 3] = records[at + FIELD.size] * Math.min(shrunk, 1);
    pieces[to + 4] = theta + records[at + FIELD.thetaRate] * flown;
    pieces[to + 5] = records[at + FIELD.phi] + records[at + FIELD.phiRate] * flown;
    pieces[to + 6] = records[at + FIELD.style];
    to += PIECE_LENGTH;
  }
  return to;
}

/** Keeps only the batches that can still have a piece in view, so memory does not grow with time. */
export function createFlock(settings: ConfettiSettings, emitter: Emitter, seed: number): Flock {
  const makeBatch = createBatchMaker(settings, emitter, seed);
  const memorySeconds = emitter.longestFlightSeconds + longestStaySeconds(settings, emitter.ground);
  const batches = new Array<(Batch & { index: number }) | undefined>(Math.ceil(memorySeconds / BATCH_SECONDS) + 1);
  const fadeRate = 1 / emitter.ground.fadeSeconds;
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
        makeRoom(end / PIECE_LENGTH + batch.records.length / RECORD_LENGTH);
        end = place(batch.records, age, fadeRate, flock.pieces, end);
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
