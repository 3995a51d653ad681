import { HOPS_PER_SECOND, SPECTRUM_BANDS, WAVEFORM_POINTS } from '../../src/score/score.js';

export const POP_FORM = [
  { kind: 'intro', label: 'A', energy: 0.25, bars: 4 },
  { kind: 'verse', label: 'B', energy: 0.55, bars: 8 },
  { kind: 'build', label: 'C', energy: 0.65, bars: 4 },
  { kind: 'drop', label: 'D', energy: 1, bars: 8 },
  { kind: 'break', label: 'E', energy: 0.2, bars: 4 },
  { kind: 'chorus', label: 'D', energy: 0.95, bars: 8 },
  { kind: 'outro', label: 'A', energy: 0.3, bars: 4 },
];

/** A Score with known beats and sections, made without audio. A part of `form` may have a `bpm` of its own. */
export function syntheticScore({ bpm = 120, beatsPerBar = 4, form = POP_FORM } = {}) {
  const beats = [];
  const sections = [];
  const accents = { onset: [], kick: [], snare: [], hat: [] };
  let seconds = 0;
  for (const { bars, bpm: partBpm = bpm, ...section } of form) {
    const start = seconds;
    for (let count = 0; count < bars * beatsPerBar; count++, seconds += 60 / partBpm) {
      const accent = { seconds, strength: section.energy };
      beats.push({ seconds, barPosition: (count % beatsPerBar) + 1, confidence: section.energy > 0 ? 1 : 0 });
      if (section.energy === 0) continue;
      accents.onset.push(accent);
      accents[count % 2 ? 'snare' : 'kick'].push(accent);
      accents.hat.push({ ...accent, seconds: seconds + 30 / partBpm });
    }
    sections.push({ ...section, start, end: seconds });
  }
  const hops = Math.ceil(seconds * HOPS_PER_SECOND) + 1;
  let beat = 0;
  const levels = Float32Array.from({ length: hops }, (_, hop) => {
    const at = hop / HOPS_PER_SECOND;
    while (beats[beat + 1]?.seconds <= at) beat++;
    const { energy } = sections.findLast(({ start }) => start <= at);
    return energy * (0.6 + 0.4 * Math.exp(-8 * (at - beats[beat].seconds)));
  });
  const envelope = () => Uint8Array.from(levels, (level) => 255 * level);
  const rows = (Type, width, value) => {
    const shape = Float64Array.from({ length: width }, (_, at) => value(at / width));
    return new Type(hops * width).map((_, at) => levels[Math.floor(at / width)] * shape[at % width]);
  };
  return {
    durationSeconds: seconds,
    bpm,
    beatsPerBar,
    beats,
    sections,
    accents,
    envelopes: { loudness: envelope(), bass: envelope(), mid: envelope(), treble: envelope() },
    chart: {
      firstHop: 0,
      spectrum: rows(Uint8Array, SPECTRUM_BANDS, (x) => 255 * (0.75 - 0.4 * x + 0.25 * Math.sin(30 * x))),
      waveform: rows(Int8Array, WAVEFORM_POINTS, (x) => 100 * Math.sin(25 * x)),
    },
  };
}
