import { type Chart, HOPS_PER_SECOND, SPECTRUM_BANDS, WAVEFORM_POINTS } from './score.js';

/** A copy of the rows needed to draw a stretch, so that a worker's memory does not grow with the song. */
export function sliceChart({ firstHop, spectrum, waveform }: Chart, fromSeconds: number, toSeconds: number): Chart {
  const lastRow = spectrum.length / SPECTRUM_BANDS - 1;
  const from = Math.max(0, Math.min(lastRow, Math.floor(fromSeconds * HOPS_PER_SECOND) - firstHop - 1));
  const to = Math.max(from, Math.ceil(toSeconds * HOPS_PER_SECOND) - firstHop) + 2;
  return {
    firstHop: firstHop + from,
    spectrum: new Uint8Array(spectrum.subarray(from * SPECTRUM_BANDS, to * SPECTRUM_BANDS)),
    waveform: new Int8Array(waveform.subarray(from * WAVEFORM_POINTS, to * WAVEFORM_POINTS)),
  };
}
