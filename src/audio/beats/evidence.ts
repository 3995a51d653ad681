import { clamp } from '../../maths/scalar.js';
import { BANDS, createBandStream, FRAMES_PER_SECOND } from './bands.js';
import { attackAt, describeFrames } from './features.js';
import { createNetwork, NETWORK_OUTPUTS } from './network.js';
import LONG_FIT from './weights-long-fit.json' with { type: 'json' };
import SHORT_FIT from './weights-short-fit.json' with { type: 'json' };

/** The places that a beat can have: four in a bar of four, then three in a bar of three. */
export const PLACES = 7;

interface Curves {
  /** 0 to 1: a beat falls on this frame. */
  beat: Float32Array;
  /** 0 to 255: this is music with a pulse. */
  pulse: Uint8Array;
  /** PLACES values a frame, 0 to 255: the chance that the nearest beat has each place. */
  places: Uint8Array;
  /** How much louder the bands grew since the frame before, in the file's own units. */
  attack: Float32Array;
}

/** What each frame says about the beat. It is all that is kept of the audio: 800 bytes a second. */
export interface Evidence extends Curves {
  durationSeconds: number;
}

export interface EvidenceStream {
  push(samples: Float32Array): void;
  end(): Evidence;
}

/** Audio is weighed in blocks of about four minutes, which overlap by more than the networks can see. */
const BLOCK_FRAMES = 12_288;
const MARGIN_FRAMES = 512;

export function createEvidenceStream(): EvidenceStream {
  // The long fit knows more, but is too sure of itself on unfamiliar music. Their mean beats either.
  const networks = [SHORT_FIT, LONG_FIT].map((layers) => createNetwork(layers, BLOCK_FRAMES));
  const block = new Float32Array(BLOCK_FRAMES * BANDS);
  const parts: Curves[] = [];
  let filled = 0;
  const weighBlock = (endFrame: number): void => {
    const features = describeFrames(block.subarray(0, filled * BANDS));
    const outputs = networks.map((network) => network(features));
    const from = parts.length > 0 ? MARGIN_FRAMES : 0;
    parts.push(readOutputs(outputs, block, from, endFrame - from));
  };
  const bands = createBandStream((row) => {
    if (filled === BLOCK_FRAMES) {
      weighBlock(BLOCK_FRAMES - MARGIN_FRAMES);
      block.copyWithin(0, (BLOCK_FRAMES - 2 * MARGIN_FRAMES) * BANDS);
      filled = 2 * MARGIN_FRAMES;
    }
    block.set(row, filled++ * BANDS);
  });
  return {
    push: bands.push,
    end() {
      const durationSeconds = bands.end();
      weighBlock(filled);
      return { durationSeconds, ...joinCurves(parts.splice(0)) };
    },
  };
}

export function frameAt({ beat }: Evidence, seconds: number): number {
  return clamp(Math.round(seconds * FRAMES_PER_SECOND), 0, beat.length - 1);
}

function emptyCurves(frameCount: number): Curves {
  return {
    beat: new Float32Array(frameCount),
    pulse: new Uint8Array(frameCount),
    places: new Uint8Array(frameCount * PLACES),
    attack: new Float32Array(frameCount),
  };
}

/** Averages the chances that the networks give. */
function readOutputs(outputs: Float32Array[], bands: Float32Array, firstFrame: number, frameCount: number): Curves {
  const curves = emptyCurves(frameCount);
  const share = 1 / outputs.length;
  const odds = new Float64Array(PLACES);
  for (let frame = 0; frame < frameCount; frame++) {
    const row = (firstFrame + frame) * NETWORK_OUTPUTS;
    curves.attack[frame] = attackAt(bands, firstFrame + frame);
    for (const logits of outputs) {
      curves.beat[frame] += share / (1 + Math.exp(-logits[row]));
      curves.pulse[frame] += (255 * share) / (1 + Math.exp(-logits[row + 1]));
      let total = 0;
      for (let place = 0; place < PLACES; place++) {
        odds[place] = Math.exp(logits[row + 2 + place]);
        total += odds[place];
      }
      for (let place = 0; place < PLACES; place++)
        curves.places[frame * PLACES + place] += (255 * share * odds[place]) / total;
    }
  }
  return curves;
}

function joinCurves(parts: Curves[]): Curves {
  const whole = emptyCurves(parts.reduce((sum, part) => sum + part.beat.length, 0));
  let frame = 0;
  for (const part of parts) {
    for (const name of ['beat', 'pulse', 'attack'] as const) whole[name].set(part[name], frame);
    whole.places.set(part.places, frame * PLACES);
    frame += part.beat.length;
  }
  return whole;
}
