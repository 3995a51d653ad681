import { clamp, lerp, smoothstep, stretchIndexAt, wrap } from '../maths/scalar.js';
import type { BeatClock } from './beat-clock.js';
import { accentAt, levelAt, meanLevel, sectionIndexAt } from './readings.js';
import { HOPS_PER_SECOND, type Score, SPECTRUM_BANDS, WAVEFORM_POINTS } from './score.js';

/**
 * The music at one moment. Levels run from 0 to 1.
 *
 * Only `pulse`, `pulseSpectrum`, `energy` and `swell` are slow enough to set the brightness of a large area: the others can
 * change more than three times a second, so they may move things, or light small things.
 */
export interface Music {
  /** The beat number, whole on each beat. */
  beat: number;
  /** How far the beats can be trusted here. */
  groove: number;
  /** Jumps on the beat and fades, never more often than MOST_PULSES_PER_SECOND: fast songs pulse on every other beat. */
  pulse: number;
  /** Counts pulses: whole on each one. */
  pulseCount: number;
  /** The section's energy, eased across its borders. */
  energy: number;
  /** Loudness over about a second. */
  swell: number;
  bass: number;
  mid: number;
  treble: number;
  kick: number;
  snare: number;
  hat: number;
  spectrum: Float32Array;
  /** The spectrum as it was on the last pulse, sinking until the next. */
  pulseSpectrum: Float32Array;
  /** From -1 to 1. */
  waveform: Float32Array;
}

const MOST_PULSES_PER_SECOND = 2.35;
/** How far either side of a time the chart is read. */
export const CHART_REACH_SECONDS = 3;
const ENERGY_EASE_SECONDS = 0.6;

/** The beat numbers that pulse: every beat if there is time, otherwise those that start a half or a whole bar. */
function pulseBeats({ beats }: BeatClock): number[] {
  const chosen = [0];
  const tooSoon = (from: number, to: number): boolean =>
    beats[to].seconds - beats[from].seconds < 1 / MOST_PULSES_PER_SECOND;
  for (let beat = 1; beat < beats.length; beat++) {
    const crowdsDownbeat = beats[beat + 1]?.barPosition === 1 && tooSoon(beat, beat + 1);
    if (!tooSoon(chosen[chosen.length - 1], beat) && !crowdsDownbeat) chosen.push(beat);
  }
  return chosen;
}

/** Where `beat` lies among ascending marks, as a fractional index. */
function positionAmong(marks: readonly number[], beat: number): number {
  const index = stretchIndexAt(marks, (mark) => mark, beat);
  return index + clamp((beat - marks[index]) / ((marks[index + 1] ?? marks[index] + 4) - marks[index]), 0, 0.9999);
}

function readRows(
  rows: Uint8Array | Int8Array,
  position: number,
  fullScale: number,
  result: Float32Array,
): Float32Array {
  const lastRow = rows.length / result.length - 1;
  if (lastRow < 0) return result.fill(0);
  const row = Math.floor(clamp(position, 0, lastRow));
  const [here, next] = [row * result.length, Math.min(row + 1, lastRow) * result.length];
  for (let at = 0; at < result.length; at++) {
    result[at] = lerp(rows[here + at], rows[next + at], clamp(position - row)) / fullScale;
  }
  return result;
}

/** Reads the music at any time. The arrays in a result last until the next call. */
export function createMusicReader(score: Score, clock: BeatClock): (seconds: number) => Music {
  const { envelopes, accents, sections } = score;
  const pulses = pulseBeats(clock);
  const spectrum = new Float32Array(SPECTRUM_BANDS);
  const waveform = new Float32Array(WAVEFORM_POINTS);
  const [pulseSpectrum, nextSpectrum] = [spectrum.slice(), spectrum.slice()];
  const rowAt = (seconds: number): number => seconds * HOPS_PER_SECOND - score.chart.firstHop;

  function readPulseSpectrum(seconds: number, pulseCount: number, trust: number): Float32Array {
    [pulseSpectrum, nextSpectrum].forEach((result, ahead) => {
      const at = clock.secondsAt(pulses[Math.min(Math.floor(pulseCount) + ahead, pulses.length - 1)]) + 0.03;
      readRows(
        score.chart.spectrum,
        rowAt(clamp(at, seconds - CHART_REACH_SECONDS, seconds + CHART_REACH_SECONDS)),
        255,
        result,
      );
    });
    const phase = wrap(pulseCount);
    const arrival = smoothstep(0.84 * trust, 1, phase);
    const sunk = 1 - 0.42 * trust * phase;
    for (let band = 0; band < SPECTRUM_BANDS; band++)
      pulseSpectrum[band] = lerp(pulseSpectrum[band] * sunk, nextSpectrum[band], arrival);
    return pulseSpectrum;
  }

  return (seconds) => {
    const beat = clock.beatAt(seconds);
    const groove = clock.confidenceAt(seconds);
    const pulseCount = positionAmong(pulses, beat);
    const index = sectionIndexAt(sections, seconds);
    const section = sections[index];
    const entered = smoothstep(0, ENERGY_EASE_SECONDS, seconds - section.start);
    const swell = meanLevel(envelopes.loudness, seconds - 0.6, seconds + 0.4);
    const trust = smoothstep(0.2, 0.5, groove);
    return {
      beat,
      groove,
      pulse: (1 - wrap(pulseCount)) ** 3 * trust * smoothstep(0, 0.25, swell),
      pulseCount,
      energy: lerp((sections[index - 1] ?? section).energy, section.energy, entered),
      swell,
      bass: levelAt(envelopes.bass, seconds),
      mid: levelAt(envelopes.mid, seconds),
      treble: levelAt(envelopes.treble, seconds),
      kick: accentAt(accents.kick, seconds, 0.14),
      snare: accentAt(accents.snare, seconds, 0.12),
      hat: accentAt(accents.hat, seconds, 0.06),
      spectrum: readRows(score.chart.spectrum, rowAt(seconds), 255, spectrum),
      pulseSpectrum: readPulseSpectrum(seconds, pulseCount, trust),
      waveform: readRows(score.chart.waveform, rowAt(seconds), 127, waveform),
    };
  };
}
