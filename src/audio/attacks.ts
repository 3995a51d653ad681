import { ANALYSIS_RATE } from './beats/beat-tracker.js';
import { createFramer, type SampleSink } from './frames.js';
import { column, createSeries } from './series.js';

export const ATTACK_FRAMES_PER_SECOND = 100;

const WINDOW = 512;
/** In bins. Each band has an equal say in the flux, and some have a job of their own. */
const BAND_EDGES = [40, 140, 400, 1000, 2500, 6000, 11_500].map((hertz) =>
  Math.round((hertz * WINDOW) / ANALYSIS_RATE),
);
const [THUMP, PRESENCE, CRACK, AIR] = [0, 3, 4, 5];

/** A quick look at the sound, ATTACK_FRAMES_PER_SECOND times a second, at the file's own level. */
export interface Attacks {
  /** How much sound is new since the frames before. */
  flux: Float32Array;
  /** The amplitude of everything, of the deep bass, of noise from 1 to 6 kHz, and of what lies above. */
  whole: Float32Array;
  thump: Float32Array;
  rattle: Float32Array;
  air: Float32Array;
}

export function createAttackMeter(): Pick<SampleSink, 'push'> & { finish(): Attacks } {
  const rows = createSeries(Float32Array);
  const row = new Float32Array(5);
  const held = new Float64Array(WINDOW / 2);

  const framer = createFramer(WINDOW, ANALYSIS_RATE / ATTACK_FRAMES_PER_SECOND, ({ power, roots }) => {
    let flux = 0;
    let whole = 0;
    let rattle = 1;
    for (let band = THUMP; band <= AIR; band++) {
      const end = BAND_EDGES[band + 1];
      const width = end - BAND_EDGES[band];
      let sum = 0;
      let rise = 0;
      let reciprocals = 0;
      for (let bin = BAND_EDGES[band]; bin < end; bin++) {
        const gain = roots[bin] - held[bin];
        const risen = (gain + Math.abs(gain)) / 2;
        rise += risen;
        // Holding each bin's peak for a moment keeps the flutter of noise and of low notes from counting.
        held[bin] = 0.92 * (held[bin] + risen) + 1e-12;
        sum += power[bin];
        reciprocals += 1 / (roots[bin] + 1e-9);
      }
      flux += rise / Math.sqrt(width);
      whole += sum;
      // A harmonic mean follows the valleys between a note's partials, which only noise fills.
      if (band === PRESENCE || band === CRACK) rattle *= (Math.sqrt(Math.sqrt(width)) * width) / reciprocals;
      if (band === THUMP) row[2] = Math.sqrt(sum);
      if (band === AIR) row[4] = Math.sqrt(sum);
    }
    row[0] = flux;
    row[1] = Math.sqrt(whole);
    row[3] = rattle;
    rows.append(row);
  });

  return {
    push: framer.push,
    finish() {
      framer.end();
      const [flux, whole, thump, rattle, air] = Array.from(row, (_, at) => column(rows.values(), row.length, at));
      return { flux, whole, thump, rattle, air };
    },
  };
}
