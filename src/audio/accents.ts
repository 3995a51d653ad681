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

/** How much amplitude a band has gained from `from` to `to` frames after an onset; 0 unless it grew by `factor`. */
function gainAfter(band: Float32Array, frame: number, from: number, to: number, factor: number): number {
  const before = meanOf(band, frame - 5, frame - 1);
  const after = meanOf(band, frame + from, frame + to);
  return after > factor * before ? Math.sqrt(after * after - before * before) : 0;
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
export function findAccents({ flux, bands }: Attacks, audible: Float32Array): Score['accents'] {
  const { thump, body, tone, presence, crack, air } = bands;
  const onsets = findOnsets(flux, audible);
  const whole = onsets.map(({ frame }) =>
    Math.hypot(...Object.values(bands).map((band) => meanOf(band, frame, frame + 4))),
  );
  const [loud] = quantiles(whole, 0.9);
  // A kick's click is over within 20 ms; a snare or a clap is noise that lasts, in every band above the bass.
  const snareSize = ({ frame }: Onset): number =>
    Math.sqrt(
      Math.sqrt(gainAfter(presence, frame, 2, 7, 1.15) * gainAfter(crack, frame, 2, 7, 1.15)) *
        Math.sqrt(
          gainAfter(presence, frame, 0, 4, 1.15) *
            Math.hypot(gainAfter(body, frame, 0, 4, 1), gainAfter(tone, frame, 0, 4, 1)),
        ),
    );
  return {
    onset: accentsOf(onsets, ({ size }) => size, 0.1, 0.2 * Math.sqrt(loud)),
    kick: accentsOf(onsets, ({ frame }) => gainAfter(thump, frame, 0, 5, 1.4), 0.4, 0.3 * loud),
    snare: accentsOf(onsets, snareSize, 0.45, 0.1 * loud),
    hat: accentsOf(onsets, ({ frame }) => gainAfter(air, frame, 0, 2, 1.4), 0.15, 0.02 * loud),
  };
}
