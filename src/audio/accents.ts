import { clamp } from '../maths/scalar.js';
import { type Accent, HOPS_PER_SECOND, type Score } from '../score/score.js';
import { ATTACK_FRAMES_PER_SECOND, type Attacks } from './attacks.js';
import { meanOf, quantiles } from './series.js';

/** A peak of the flux is an onset when it is the highest within this many frames, */
const PEAK_FRAMES = 4;
/** and this many times the flux around it. */
const PROMINENCE = 1.7;
const SURROUNDING_FRAMES = 15;

interface Onset {
  frame: number;
  seconds: number;
  size: number;
}

function findOnsets(flux: Float32Array, audible: Float32Array): Onset[] {
  const onsets: Onset[] = [];
  for (let frame = 0; frame < flux.length; frame++) {
    let isPeak = true;
    for (let step = 1; step <= PEAK_FRAMES && isPeak; step++) {
      isPeak = flux[frame] > (flux[frame - step] ?? 0) && flux[frame] >= (flux[frame + step] ?? 0);
    }
    if (!isPeak) continue;
    const around = meanOf(flux, frame - SURROUNDING_FRAMES, frame + SURROUNDING_FRAMES);
    const hop = Math.min(Math.ceil((frame * HOPS_PER_SECOND) / ATTACK_FRAMES_PER_SECOND), audible.length - 1);
    if (flux[frame] < PROMINENCE * around || audible[hop] < 0.5) continue;
    const before = flux[frame - 1] ?? 0;
    const after = flux[frame + 1] ?? 0;
    const centre = frame + (after - before) / (before + flux[frame] + after);
    onsets.push({ frame, seconds: Math.max(0, centre / ATTACK_FRAMES_PER_SECOND), size: flux[frame] - around });
  }
  return onsets;
}

/** The amplitude that a band has gained over the first frames of an onset; 0 unless it grew by 3 dB. */
function gainAt(band: Float32Array, frame: number, frameCount: number): number {
  const before = meanOf(band, frame - 5, frame - 1);
  const after = meanOf(band, frame, frame + frameCount);
  return after > Math.SQRT2 * before ? Math.sqrt(after * after - before * before) : 0;
}

/** Keeps the onsets whose size is at least `weakest` of the song's strong ones, which are no less than `floor`. */
function accentsOf(onsets: Onset[], sizeOf: (onset: Onset) => number, weakest: number, floor: number): Accent[] {
  const sizes = onsets.map(sizeOf);
  const [strong] = quantiles(
    sizes.filter((size) => size > weakest * floor),
    0.9,
  );
  return onsets
    .map(({ seconds }, at) => ({ seconds, strength: clamp(sizes[at] / Math.max(strong, floor)) }))
    .filter(({ strength }) => strength >= weakest);
}

/** Finds every onset, and those among them that sound like a kick, a snare or a hat. One onset may be several. */
export function findAccents({ flux, whole, thump, rattle, air }: Attacks, audible: Float32Array): Score['accents'] {
  const onsets = findOnsets(flux, audible);
  const [loud] = quantiles(
    onsets.map(({ frame }) => meanOf(whole, frame, frame + 4)),
    0.9,
  );
  // A kick's click is over at once, while a snare or a clap is noise that lasts and stands out of its surroundings.
  const snareSize = ({ frame }: Onset): number =>
    meanOf(rattle, frame + 1, frame + 6) - 0.8 * meanOf(rattle, frame - 30, frame + 30);
  return {
    onset: accentsOf(onsets, ({ size }) => size, 0.1, 0.2 * Math.sqrt(loud)),
    kick: accentsOf(onsets, ({ frame }) => gainAt(thump, frame, 5), 0.4, 0.3 * loud),
    snare: accentsOf(onsets, snareSize, 0.55, 0.03 * loud),
    hat: accentsOf(onsets, ({ frame }) => gainAt(air, frame, 2), 0.15, 0.02 * loud),
  };
}
