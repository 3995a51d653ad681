/** Envelopes and the chart hold one value, or one row, per hop; hop k is centred on k / HOPS_PER_SECOND. */
export const HOPS_PER_SECOND = 50;
export const SPECTRUM_BANDS = 64;
export const WAVEFORM_POINTS = 128;

export interface Beat {
  seconds: number;
  /** 1 is the downbeat. */
  barPosition: number;
  /** 0 to 1: how plainly the music has a pulse here. Where it is low, the show follows loudness instead. */
  confidence: number;
}

export interface Accent {
  seconds: number;
  /** 0 to 1, against the song's own strong hits. */
  strength: number;
}

export type SectionKind = 'intro' | 'verse' | 'chorus' | 'build' | 'drop' | 'break' | 'outro';

/** Sections tile the song without gaps, and start on downbeats where there are any. */
export interface Section {
  start: number;
  end: number;
  /** Repeats share a label: A, B, C and so on. */
  label: string;
  /** 0 to 1: near 1 for the song's fullest part, 0 for silence. */
  energy: number;
  kind: SectionKind;
}

export type EnvelopeName = 'loudness' | 'bass' | 'mid' | 'treble';
export type AccentName = 'onset' | 'kick' | 'snare' | 'hat';

/** The bulky part of a Score. It may cover only the stretch that is being drawn. */
export interface Chart {
  firstHop: number;
  /** SPECTRUM_BANDS levelled bytes per hop, from low to high on a logarithmic scale. */
  spectrum: Uint8Array;
  /** WAVEFORM_POINTS levelled samples per hop, aligned so that a steady note stands still. */
  waveform: Int8Array;
}

/** What the music does, as plain data. Times are in seconds. A quiet master gives the same Score as a loud one. */
export interface Score {
  durationSeconds: number;
  /** The prevailing tempo, or 0 when there are no beats. */
  bpm: number;
  beatsPerBar: number;
  /** Ascending. Stretches without a pulse (silence, speech, ambience) have none. */
  beats: Beat[];
  sections: Section[];
  accents: Record<AccentName, Accent[]>;
  /** 0 is silence and 255 the song's own loud level. */
  envelopes: Record<EnvelopeName, Uint8Array>;
  chart: Chart;
}
