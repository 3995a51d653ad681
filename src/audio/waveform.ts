import { wrap } from '../maths/scalar.js';
import { WAVEFORM_POINTS } from '../score/score.js';
import type { Frame } from './frames.js';

/** A row shows 32 ms: a cycle or two of a bass note. */
const SAMPLES_PER_POINT = 6;
/** The bins, 35 Hz to 2 kHz, in which a note's lowest partial is looked for. */
const FIRST_BIN = 3;
const END_BIN = 170;
/** A partial with this share of the strongest one's power is strong enough to align on. */
const STRONG_SHARE = 0.1;

/** Samples from the frame's centre to the nearest upward zero crossing of its lowest strong partial. */
function triggerOffset({ samples, bins, power }: Frame): number {
  let strongest = 0;
  for (let bin = FIRST_BIN; bin < END_BIN; bin++) strongest = Math.max(strongest, power[bin]);
  for (let bin = FIRST_BIN; bin < END_BIN; bin++) {
    if (power[bin] <= STRONG_SHARE * strongest || power[bin] <= power[bin - 1] || power[bin] < power[bin + 1]) continue;
    const below = Math.log(power[bin - 1] / power[bin] + 1e-9);
    const above = Math.log(power[bin + 1] / power[bin] + 1e-9);
    const periodSamples = samples.length / (bin + (0.5 * (below - above)) / Math.min(below + above, -1e-9));
    // Moving the phase's origin from the window's start to its centre adds half a turn per bin.
    const turns = Math.atan2(bins[power.length + bin], bins[bin]) / (2 * Math.PI) + bin / 2;
    return Math.round((wrap(0.25 - turns) - 0.5) * periodSamples);
  }
  return 0;
}

/** Traces a frame as an oscilloscope would, so that a steady note stands still. The row is reused between calls. */
export function createWaveformTracer(): (frame: Frame) => Int8Array {
  const points = new Float32Array(WAVEFORM_POINTS);
  const row = new Int8Array(WAVEFORM_POINTS);
  return (frame) => {
    const { samples } = frame;
    let at = (samples.length - WAVEFORM_POINTS * SAMPLES_PER_POINT) / 2 + triggerOffset(frame);
    let total = 0;
    for (let point = 0; point < WAVEFORM_POINTS; point++) {
      let sum = 0;
      for (const end = at + SAMPLES_PER_POINT; at < end; at++) sum += samples[at];
      points[point] = sum;
      total += sum;
    }
    const offset = total / WAVEFORM_POINTS;
    let peak = 1e-12;
    for (let point = 0; point < WAVEFORM_POINTS; point++) peak = Math.max(peak, Math.abs(points[point] - offset));
    for (let point = 0; point < WAVEFORM_POINTS; point++) row[point] = (127 / peak) * (points[point] - offset);
    return row;
  };
}
