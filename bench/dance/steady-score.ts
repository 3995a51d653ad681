import { HOPS_PER_SECOND, type Score } from '../../src/score/score.js';

/** One loud section in four, at one tempo. */
export function steadyScore(bpm: number, bars: number): Score {
  const durationSeconds = (bars * 4 * 60) / bpm;
  const level = new Uint8Array(Math.ceil(durationSeconds * HOPS_PER_SECOND) + 1).fill(200);
  const beats = Array.from({ length: 4 * bars }, (_, beat) => ({
    seconds: (beat * 60) / bpm,
    barPosition: (beat % 4) + 1,
    confidence: 1,
  }));
  const hits = beats.map(({ seconds }) => ({ seconds, strength: 1 }));
  return {
    durationSeconds,
    bpm,
    beatsPerBar: 4,
    beats,
    sections: [{ start: 0, end: durationSeconds, label: 'A', energy: 1, kind: 'chorus' }],
    accents: { onset: hits, kick: hits, snare: [], hat: [] },
    envelopes: { loudness: level, bass: level, mid: level, treble: level },
    chart: { firstHop: 0, spectrum: new Uint8Array(), waveform: new Int8Array() },
  };
}
