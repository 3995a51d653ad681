import { lastAtOrBefore } from '../../src/maths/scalar.js';
import { FPS, mean, meanSpeeds, type Recording } from './measures.js';

const SIGMA_FRAMES = 5;
const SWEEP_STEPS = 48;

/** The frames at which the smoothed mean joint speed has a local minimum. */
function motionBeats(recording: Recording): number[] {
  const speeds = meanSpeeds(recording);
  const smoothed = speeds.map((_, frame) => {
    let sum = 0;
    for (let away = -4 * SIGMA_FRAMES; away <= 4 * SIGMA_FRAMES; away++) {
      const speed = speeds[Math.min(speeds.length - 1, Math.max(0, frame + away))];
      sum += speed * Math.exp(-(away * away) / (2 * SIGMA_FRAMES ** 2));
    }
    return sum;
  });
  return [...smoothed.keys()].filter((at) => smoothed[at] < smoothed[at - 1] && smoothed[at] < smoothed[at + 1]);
}

function alignment(motion: readonly number[], beatSeconds: readonly number[], shiftSeconds: number): number {
  return mean(
    beatSeconds.map((seconds) => {
      const frame = (seconds + shiftSeconds) * FPS;
      const before = lastAtOrBefore(motion.length, (index) => motion[index], frame);
      const away = Math.min(frame - (motion[before] ?? -Infinity), (motion[before + 1] ?? Infinity) - frame);
      return Math.exp(-(away * away) / 18);
    }),
  );
}

/** The Bailando beat alignment; how far it is above the mean over all shifts of the beats; and the best shift. */
export function beatAlignment(
  recording: Recording,
  beatSeconds: readonly number[],
): { score: number; aboveSweep: number; peakSeconds: number } {
  const motion = motionBeats(recording);
  const periods = beatSeconds.slice(1).map((seconds, index) => seconds - beatSeconds[index]);
  const period = periods.sort((a, b) => a - b)[periods.length >> 1];
  const shifts = Array.from({ length: SWEEP_STEPS }, (_, step) => (step / SWEEP_STEPS - 0.5) * period);
  const sweep = shifts.map((shift) => alignment(motion, beatSeconds, shift));
  const score = alignment(motion, beatSeconds, 0);
  return { score, aboveSweep: score - mean(sweep), peakSeconds: shifts[sweep.indexOf(Math.max(...sweep))] };
}

function correlation(a: readonly number[], b: readonly number[]): number {
  const [meanA, meanB] = [mean(a), mean(b)];
  const covariance = mean(a.map((value, index) => (value - meanA) * (b[index] - meanB)));
  const spread = Math.sqrt(mean(a.map((value) => (value - meanA) ** 2)) * mean(b.map((value) => (value - meanB) ** 2)));
  return spread > 0 ? covariance / spread : 0;
}

export interface Bar {
  start: number;
  end: number;
  loudness: number;
}

/** The correlation of each bar's mean joint speed, raised to `power`, with its loudness. */
export function dynamics(recording: Recording, bars: readonly Bar[], power: number): number {
  const energies = meanSpeeds(recording, power);
  return correlation(
    bars.map(({ start, end }) => mean(energies.subarray(Math.round(start * FPS), Math.round(end * FPS)))),
    bars.map(({ loudness }) => loudness),
  );
}
