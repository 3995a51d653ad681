import { clamp, lerp, smoothstep } from '../maths/scalar.js';
import { HOPS_PER_SECOND, type Score, SPECTRUM_BANDS, WAVEFORM_POINTS } from '../score/score.js';
import { meanOf, quantiles } from './series.js';
import { STEPS_PER_DECIBEL, type Tone } from './tone.js';

/** Sixteen-bit dither is at -93 dB. A hop is silence below the first level and sound above the second. */
const SILENT_DECIBELS = -86;
const AUDIBLE_DECIBELS = -76;
/** Dither's level in a part of the spectrum is under these, so a quiet master's dither is not raised with it. */
const DITHER_DECIBELS = { envelope: -93, band: -101 };
/** Nothing quieter than this is ever raised to full size. */
const QUIETEST_MASTER_DECIBELS = -62;
/** Enough hops to know a song's levels by. */
const SURVEYED_HOPS = 2000;

/** How levels become sizes: `loud` decibels is full size, and every `halving` decibels less halves it, down to `floor`. */
interface Scale {
  loud: number;
  halving: number;
  floor: number;
}

/** How audible each hop is, from 0 (silence or dither) to 1. */
export function audibility({ levels }: Tone): Float32Array {
  return levels.loudness.map((level) => smoothstep(SILENT_DECIBELS, AUDIBLE_DECIBELS, level));
}

/** Audible hops from all over the song, spaced by the golden ratio so as not to fall in step with the beat. */
function surveyHops(audible: Float32Array): number[] {
  const hops: number[] = [];
  for (let hop = 0; hop < audible.length; hop++) if (audible[hop] > 0.5) hops.push(hop);
  if (hops.length <= SURVEYED_HOPS) return hops;
  return Array.from({ length: SURVEYED_HOPS }, (_, at) => hops[Math.floor(((at * 0.618033989) % 1) * hops.length)]);
}

/** A compressed master gets a steeper scale, so that its typical level is about `typicalSize` like any other's. */
function scaleOf(levels: number[], typicalSize: number): Omit<Scale, 'floor'> {
  const [typical, loud] = quantiles(levels, 0.5, 0.98);
  return { loud, halving: clamp((loud - typical) / -Math.log2(typicalSize), 4, 12) };
}

/** Writes sizes that jump up at once and fall smoothly, at `into[first]` and every `stride` bytes after it. */
function follow(
  levels: { values: Float32Array | Int16Array; perDecibel: number; first: number; stride: number },
  { loud, halving, floor }: Scale,
  audible: Float32Array,
  releaseSeconds: number,
  into: Uint8Array,
): void {
  const { values, perDecibel, first, stride } = levels;
  const kept = Math.exp(-1 / (releaseSeconds * HOPS_PER_SECOND));
  let size = 0;
  for (let hop = 0, at = first; hop < audible.length; hop++, at += stride) {
    const level = values[at] / perDecibel;
    const raw = level > floor ? Math.exp((Math.LN2 * (level - loud)) / halving) : 0;
    const target = audible[hop] * clamp(1.02 * raw - 0.02);
    size = target > size ? target : target + (size - target) * kept;
    into[at] = 255 * size + 0.5;
  }
}

function levelEnvelopes({ levels }: Tone, audible: Float32Array, survey: number[]): Score['envelopes'] {
  const surveyed = (values: Float32Array): number[] => survey.map((hop) => values[hop]);
  const master = Math.max(scaleOf(surveyed(levels.loudness), 0.5).loud, QUIETEST_MASTER_DECIBELS);
  /** A range that the song hardly uses, `underDecibels` below the whole, stays small. */
  const level = (values: Float32Array, typicalSize: number, underDecibels: number, release: number): Uint8Array => {
    const { loud, halving } = scaleOf(surveyed(values), typicalSize);
    const envelope = new Uint8Array(values.length);
    const scale = { loud: Math.max(loud, master - underDecibels), halving, floor: DITHER_DECIBELS.envelope };
    follow({ values, perDecibel: 1, first: 0, stride: 1 }, scale, audible, release, envelope);
    return envelope;
  };
  return {
    loudness: level(levels.loudness, 0.58, 0, 0.15),
    bass: level(levels.bass, 0.38, 20, 0.1),
    mid: level(levels.mid, 0.48, 20, 0.12),
    treble: level(levels.treble, 0.38, 36, 0.08),
  };
}

/** Each band is measured against itself and its neighbours: any mix fills the chart, and a note is still a peak. */
function levelSpectrum({ bands }: Tone, audible: Float32Array, survey: number[]): Uint8Array {
  const scales = Array.from({ length: SPECTRUM_BANDS }, (_, band) =>
    scaleOf(
      survey.map((hop) => bands[hop * SPECTRUM_BANDS + band] / STEPS_PER_DECIBEL),
      0.34,
    ),
  );
  const top = Math.max(QUIETEST_MASTER_DECIBELS, ...scales.map(({ loud }) => loud));
  const louds = scales.map(({ loud }, band) => Math.max(loud, top - lerp(24, 44, band / SPECTRUM_BANDS)));
  const spectrum = new Uint8Array(bands.length);
  scales.forEach(({ halving }, band) => {
    const loud = Math.max(lerp(louds[band], meanOf(louds, band - 3, band + 4), 0.6), louds[band] - 2) + 1;
    const levels = { values: bands, perDecibel: STEPS_PER_DECIBEL, first: band, stride: SPECTRUM_BANDS };
    follow(levels, { loud, halving, floor: DITHER_DECIBELS.band }, audible, 0.09, spectrum);
  });
  return spectrum;
}

/** Sizes a song against its own loud level, so that a quiet master moves as much as a loud one. Uses up the waveform. */
export function levelTone(tone: Tone, audible: Float32Array): Pick<Score, 'envelopes' | 'chart'> {
  const survey = surveyHops(audible);
  const envelopes = levelEnvelopes(tone, audible, survey);
  const { waveform } = tone;
  for (let hop = 0; hop < audible.length; hop++) {
    const size = (audible[hop] * envelopes.loudness[hop]) / 255;
    for (let at = hop * WAVEFORM_POINTS, end = at + WAVEFORM_POINTS; at < end; at++) waveform[at] *= size;
  }
  return { envelopes, chart: { firstHop: 0, spectrum: levelSpectrum(tone, audible, survey), waveform } };
}
