import { BANDS, createBandStream } from './bands.js';
import { describeFrames, FEATURES, rowPower, TIMBRE_GROUPS } from './features.js';
import { HARMONY_FEATURES } from './harmony.js';

/** What each frame says about the beat. All that is kept of the audio: 800 bytes a second. */
export interface Evidence {
  durationSeconds: number;
  /** 0 to 1: a beat falls here. */
  beat: Float32Array;
  /** 0 to 1: if a beat falls here, it starts a bar. */
  downbeat: Float32Array;
  /** 0 to 1: this is music with a pulse. */
  pulse: Float32Array;
  power: Float32Array;
}

export interface EvidenceStream {
  push(samples: Float32Array): void;
  end(): Evidence;
}

const CURVES = ['beat', 'downbeat', 'pulse', 'power'] as const;
type Curves = Pick<Evidence, (typeof CURVES)[number]>;

/** Audio is weighed in overlapping blocks of about four minutes, so memory does not grow with its length. */
const BLOCK_FRAMES = 12_288;
const MARGIN_FRAMES = 640;

export function createEvidenceStream(): EvidenceStream {
  const block = new Float32Array(BLOCK_FRAMES * BANDS);
  const parts: { curves: Curves; from: number; to: number }[] = [];
  let filled = 0;
  const weighBlock = (to: number): void => {
    parts.push({ curves: weigh(block.subarray(0, filled * BANDS)), from: parts.length > 0 ? MARGIN_FRAMES : 0, to });
  };
  const bands = createBandStream((row) => {
    if (filled === BLOCK_FRAMES) {
      weighBlock(BLOCK_FRAMES - MARGIN_FRAMES);
      block.copyWithin(0, (BLOCK_FRAMES - 2 * MARGIN_FRAMES) * BANDS);
      filled = 2 * MARGIN_FRAMES;
    }
    block.set(row, filled++ * BANDS);
  });
  const joined = (name: keyof Curves): Float32Array => {
    const whole = new Float32Array(parts.reduce((sum, { from, to }) => sum + to - from, 0));
    let at = 0;
    for (const { curves, from, to } of parts) {
      whole.set(curves[name].subarray(from, to), at);
      at += to - from;
    }
    return whole;
  };
  return {
    push: bands.push,
    end() {
      const durationSeconds = bands.end();
      weighBlock(filled);
      const [beat, downbeat, pulse, power] = CURVES.map(joined);
      return { durationSeconds, beat, downbeat, pulse, power };
    },
  };
}

function weigh(bands: Float32Array): Curves {
  const features = describeFrames(bands);
  const length = bands.length / BANDS;
  const curve = (valueAt: (frame: number) => number): Float32Array =>
    Float32Array.from({ length }, (_, at) => valueAt(at));
  const rise = curve((frame) => {
    let sum = 0;
    for (let group = 0; group < TIMBRE_GROUPS; group++)
      sum += features[frame * FEATURES + TIMBRE_GROUPS + group] / (group + 4);
    return sum;
  });
  const beat = curve((frame) => {
    const near = rise.subarray(Math.max(0, frame - 75), frame + 75);
    let peak = 0.1;
    for (const value of near) peak = Math.max(peak, value);
    return (rise[frame] / peak) ** 2;
  });
  const change = (frame: number, index: number): number => features[(frame + 1) * FEATURES - HARMONY_FEATURES + index];
  return {
    beat,
    downbeat: curve((frame) => (change(frame, 4) + change(frame, 5) + change(frame, 6) + change(frame, 7)) / 4),
    pulse: curve(() => 1),
    power: curve((frame) => rowPower(bands, frame)),
  };
}
