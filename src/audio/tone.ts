import { type EnvelopeName, HOPS_PER_SECOND, SPECTRUM_BANDS } from '../score/score.js';
import { ANALYSIS_RATE } from './beats/beat-tracker.js';
import { createFramer, type SampleSink, WINDOW_POWER } from './frames.js';
import { column, createSeries, decibels } from './series.js';
import { createWaveformTracer } from './waveform.js';

export const TONE_WINDOW = 2048;
/** Band levels are kept as whole numbers of this many steps to the decibel. */
export const STEPS_PER_DECIBEL = 100;
export const PITCH_CLASSES = 12;

const BIN_HERTZ = ANALYSIS_RATE / TONE_WINDOW;
const binAt = (hertz: number): number => Math.round(hertz / BIN_HERTZ);

/** The first bin of each band, then the end of the last: logarithmic from 35 Hz to 11 kHz, at least one bin each. */
export const BAND_EDGES = Array.from({ length: SPECTRUM_BANDS + 1 }, (_, band) => {
  const knee = 130;
  return binAt((35 + knee) * ((11_000 + knee) / (35 + knee)) ** (band / SPECTRUM_BANDS) - knee);
});

const BASS_BANDS = BAND_EDGES.findIndex((bin) => bin >= binAt(150));
const TREBLE_FROM_BAND = BAND_EDGES.findIndex((bin) => bin >= binAt(3000));
/** The ear makes less of bass than a meter does. */
const BASS_LOUDNESS = 0.5;
const FIRST_PITCH_BIN = binAt(125);
const PITCH_OF_BIN = Uint8Array.from({ length: binAt(2000) }, (_, bin) =>
  bin < FIRST_PITCH_BIN ? 0 : Math.round(69 + 12 * Math.log2((bin * BIN_HERTZ) / 440)) % PITCH_CLASSES,
);

/** What each hop sounds like, at the file's own level. Decibels are against a full-scale mean square. */
export interface Tone {
  /** SPECTRUM_BANDS levels per hop, in steps. */
  bands: Int16Array;
  /** In decibels. */
  levels: Record<EnvelopeName, Float32Array>;
  /** PITCH_CLASSES magnitudes per hop. */
  chroma: Float32Array;
  /** WAVEFORM_POINTS per hop, each row filling the whole range. */
  waveform: Int8Array;
}

/** Measures spectrum, levels, harmony and waveform at the Score's hop. */
export function createToneMeter(): Pick<SampleSink, 'push'> & { finish(): Tone } {
  const bands = createSeries(Int16Array);
  const levels = createSeries(Float32Array);
  const chroma = createSeries(Float32Array);
  const waveform = createSeries(Int8Array);
  const trace = createWaveformTracer();
  const bandRow = new Int16Array(SPECTRUM_BANDS);
  const levelRow = new Float32Array(4);
  const chromaRow = new Float32Array(PITCH_CLASSES);

  const framer = createFramer(TONE_WINDOW, ANALYSIS_RATE / HOPS_PER_SECOND, (frame) => {
    const { power } = frame;
    levelRow.fill(0);
    for (let band = 0; band < SPECTRUM_BANDS; band++) {
      let sum = 0;
      for (let bin = BAND_EDGES[band], end = BAND_EDGES[band + 1]; bin < end; bin++) sum += power[bin];
      bandRow[band] = Math.round(decibels(sum / WINDOW_POWER) * STEPS_PER_DECIBEL);
      levelRow[band < BASS_BANDS ? 1 : band < TREBLE_FROM_BAND ? 2 : 3] += sum / WINDOW_POWER;
    }
    levelRow[0] = BASS_LOUDNESS * levelRow[1] + levelRow[2] + levelRow[3];
    for (let at = 0; at < levelRow.length; at++) levelRow[at] = decibels(levelRow[at]);
    chromaRow.fill(0);
    for (let bin = FIRST_PITCH_BIN; bin < PITCH_OF_BIN.length; bin++) {
      const isPeak = power[bin] > power[bin - 1] && power[bin] >= power[bin + 1];
      if (isPeak) chromaRow[PITCH_OF_BIN[bin]] += Math.sqrt(power[bin]);
    }
    bands.append(bandRow);
    levels.append(levelRow);
    chroma.append(chromaRow);
    waveform.append(trace(frame));
  });

  return {
    push: framer.push,
    finish() {
      framer.end();
      const [loudness, bass, mid, treble] = [0, 1, 2, 3].map((at) => column(levels.values(), levelRow.length, at));
      return {
        bands: bands.values(),
        levels: { loudness, bass, mid, treble },
        chroma: chroma.values(),
        waveform: waveform.values(),
      };
    },
  };
}
