import { HOPS_PER_SECOND, type Score, SPECTRUM_BANDS } from '../../score/score.js';
import { decibels, meanOf, quantiles } from '../series.js';
import { PITCH_CLASSES, STEPS_PER_DECIBEL, type Tone } from '../tone.js';

/** The length of the stretches that stand in for bars where there is no pulse. */
const FREE_BAR_SECONDS = 2;
const LONGEST_BAR_SECONDS = 8;
const SHORTEST_BAR_SECONDS = 0.6;
const TIMBRE_BANDS = 16;
/** Anything this far under the song's loud level is as good as absent, so hiss and codec noise shape nothing. */
const FLOOR_DECIBELS = 55;

/** A bar, or a stretch of about that length where there is no pulse. Levels are decibels above the song's floor. */
export interface Bar {
  start: number;
  end: number;
  isCounted: boolean;
  /** The mean level in each of TIMBRE_BANDS bands, then how much the level moves in each. */
  timbre: Float32Array;
  /** The pitch classes of each half of the bar: a vector of length 1, or 0 in silence. */
  harmony: Float32Array;
  loudness: number;
  /** The mean of the bands' mean levels: high when every register sounds all the time. */
  fullness: number;
  bass: number;
  treble: number;
  /** The share of the bar that is not silence. */
  audible: number;
}

type Span = Pick<Bar, 'start' | 'end' | 'isCounted'>;

function spansOf({ beats, durationSeconds }: Pick<Score, 'beats' | 'durationSeconds'>): Span[] {
  const edges = [0];
  for (const { seconds, barPosition } of beats) {
    const room = Math.min(seconds - edges[edges.length - 1], durationSeconds - seconds);
    if (barPosition === 1 && room >= SHORTEST_BAR_SECONDS) edges.push(seconds);
  }
  return edges.flatMap((start, at) => {
    const end = edges[at + 1] ?? durationSeconds;
    const isCounted = edges.length > 1 && end - start <= LONGEST_BAR_SECONDS;
    const count = isCounted ? 1 : Math.max(1, Math.round((end - start) / FREE_BAR_SECONDS));
    const edge = (part: number): number => (part === count ? end : start + ((end - start) * part) / count);
    return Array.from({ length: count }, (_, part) => ({ start: edge(part), end: edge(part + 1), isCounted }));
  });
}

function timbreOf({ bands }: Tone, from: number, to: number, floor: number): Float32Array {
  const width = SPECTRUM_BANDS / TIMBRE_BANDS;
  const timbre = new Float32Array(2 * TIMBRE_BANDS);
  for (let band = 0; band < TIMBRE_BANDS; band++) {
    let sum = 0;
    let squares = 0;
    for (let hop = from; hop < to; hop++) {
      const first = hop * SPECTRUM_BANDS + band * width;
      let steps = bands[first];
      for (let at = first + 1; at < first + width; at++) steps = Math.max(steps, bands[at]);
      const level = Math.max(0, steps / STEPS_PER_DECIBEL - floor);
      sum += level;
      squares += level * level;
    }
    timbre[band] = sum / (to - from);
    timbre[TIMBRE_BANDS + band] = Math.sqrt(Math.max(0, squares / (to - from) - timbre[band] ** 2));
  }
  return timbre;
}

function harmonyOf({ chroma }: Tone, from: number, to: number, audible: number): Float32Array {
  const sums = new Float32Array(2 * PITCH_CLASSES);
  for (let hop = from; hop < to; hop++) {
    const half = 2 * hop < from + to ? 0 : PITCH_CLASSES;
    for (let pitch = 0; pitch < PITCH_CLASSES; pitch++) sums[half + pitch] += chroma[hop * PITCH_CLASSES + pitch];
  }
  const scale = audible / (Math.hypot(...sums) || 1);
  return sums.map((sum) => sum * scale);
}

/** Cuts the song into bars that tile it, and sums up the sound of each. */
export function describeBars(
  score: Pick<Score, 'beats' | 'durationSeconds'>,
  tone: Tone,
  audible: Float32Array,
): Bar[] {
  const floor = quantiles(tone.levels.loudness, 0.98)[0] - FLOOR_DECIBELS;
  return spansOf(score).map((span) => {
    const from = Math.round(span.start * HOPS_PER_SECOND);
    const to = Math.max(from + 1, Math.round(span.end * HOPS_PER_SECOND));
    const level = (levels: Float32Array): number =>
      Math.max(
        0,
        decibels(meanOf(levels.subarray(from, to).map((value) => Math.exp((value * Math.LN10) / 10)))) - floor,
      );
    const timbre = timbreOf(tone, from, to, floor);
    return {
      ...span,
      timbre,
      harmony: harmonyOf(tone, from, to, meanOf(audible, from, to)),
      loudness: level(tone.levels.loudness),
      fullness: meanOf(timbre, 0, TIMBRE_BANDS),
      bass: level(tone.levels.bass),
      treble: level(tone.levels.treble),
      audible: meanOf(audible, from, to),
    };
  });
}
