import { wrap } from '../maths/scalar.js';
import { type Batch, createBatchMaker } from './batch.js';
import { BATCH_SECONDS, type Emitter, staySeconds } from './emitter.js';
import { Field, PIECE_LENGTH, placePieces } from './pieces.js';
import type { ConfettiSettings } from './settings.js';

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
        end = placePieces(batch.records, age, manner, flock.pieces, end);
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
