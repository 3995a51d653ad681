import { ANALYSIS_RATE } from './beats/beat-tracker.js';
import { createFramer, type SampleSink } from './frames.js';
import { column, createSeries } from './series.js';

export const ATTACK_FRAMES_PER_SECOND = 100;

const WINDOW = 512;
const BAND_EDGES = [40, 140, 400, 1000, 2500, 6000, 11_500].map((hertz) =>
  Math.round((hertz * WINDOW) / ANALYSIS_RATE),
);
const BAND_COUNT = BAND_EDGES.length - 1;

/** A quick look at the sound, ATTACK_FRAMES_PER_SECOND times a second, at the file's own level. */
export interface Attacks {
  /** How much sound is new since the frames before. */
  flux: Float32Array;
  /** The amplitude in each band, from low to high. */
  bands: Record<'thump' | 'body' | 'tone' | 'presence' | 'crack' | 'air', Float32Array>;
}

export function createAttackMeter(): Pick<SampleSink, 'push'> & { finish(): Attacks } {
  const rows = createSeries(Float32Array);
  const row = new Float32Array(BAND_COUNT + 1);
  const recent = new Float64Array(WINDOW / 2);

  const framer = createFramer(WINDOW, ANALYSIS_RATE / ATTACK_FRAMES_PER_SECOND, ({ power }) => {
    let flux = 0;
    for (let band = 0; band < BAND_COUNT; band++) {
      const end = BAND_EDGES[band + 1];
      let sum = 0;
      let rise = 0;
      for (let bin = BAND_EDGES[band]; bin < end; bin++) {
        // A root, unlike a logarithm, needs no floor: the result then scales with the level and nothing else.
        const size = Math.sqrt(Math.sqrt(power[bin]));
        const gain = size - recent[bin];
        const risen = (gain + Math.abs(gain)) / 2;
        rise += risen;
        // Holding each bin's peak for a moment keeps the flutter of noise and of low notes from counting.
        recent[bin] = 0.92 * (recent[bin] + risen);
        sum += power[bin];
      }
      row[band] = Math.sqrt(sum);
      flux += rise / Math.sqrt(end - BAND_EDGES[band]);
    }
    row[BAND_COUNT] = flux;
    rows.append(row);
  });

  return {
    push: framer.push,
    finish() {
      framer.end();
      const columns = Array.from(row, (_, at) => column(rows.values(), row.length, at));
      const [thump, body, tone, presence, crack, air, flux] = columns;
      return { flux, bands: { thump, body, tone, presence, crack, air } };
    },
  };
}
