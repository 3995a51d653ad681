import { createBeatClock } from '../../score/beat-clock.js';
import type { Score, Section } from '../../score/score.js';
import { formatTime } from '../../video/timing.js';

/** What was heard in a song. Times are in seconds. */
export interface Analysis {
  duration: number;
  /** The prevailing tempo, or 0 when there are no beats. */
  bpm: number;
  /** Beats in a bar. */
  metre: number;
  /** 0 to 1: how plainly the song has a pulse, on average over its whole length. */
  confidence: number;
  beats: number[];
  downbeats: number[];
  sections: Section[];
}

const rounded = (value: number, digits = 4): number => Number(value.toFixed(digits));

export function analysisOf(score: Score): Analysis {
  const clock = createBeatClock(score);
  const steps = Math.ceil(score.durationSeconds * 4);
  let confidence = 0;
  for (let step = 0.5; step < steps; step++)
    confidence += clock.confidenceAt((step / steps) * score.durationSeconds) / steps;
  return {
    duration: rounded(score.durationSeconds),
    bpm: score.bpm,
    metre: score.beatsPerBar,
    confidence: rounded(confidence, 2),
    beats: score.beats.map(({ seconds }) => seconds),
    downbeats: score.beats.filter(({ barPosition }) => barPosition === 1).map(({ seconds }) => seconds),
    sections: score.sections.map((section) => ({
      ...section,
      start: rounded(section.start),
      end: rounded(section.end),
    })),
  };
}

/** Length, tempo and metre in one line. */
export function headline({ duration, bpm, metre, confidence, beats }: Analysis): string {
  const pulse = [`${rounded(bpm, 1)} BPM`, `${metre} beats to the bar`, `confidence ${confidence.toFixed(2)}`];
  return [formatTime(duration), ...(beats.length > 0 ? pulse : ['no steady beat'])].join(', ');
}

/** The headline, then a table of the sections. */
export function summaryOf(analysis: Analysis): string {
  const row = (start: string, bars: string, label: string, kind: string, energy: string): string =>
    `${start.padStart(9)}  ${bars.padStart(4)}  ${label.padEnd(5)}  ${kind.padEnd(6)}  ${energy}`.trimEnd();
  const rows = analysis.sections.map(({ start, end, label, kind, energy }) => {
    const bars = analysis.downbeats.filter((seconds) => seconds >= start && seconds < end).length;
    return row(
      formatTime(start),
      `${bars || '-'}`,
      label,
      kind,
      `${energy.toFixed(2)} ${'█'.repeat(Math.round(20 * energy))}`,
    );
  });
  return [headline(analysis), '', row('start', 'bars', 'label', 'kind', 'energy'), ...rows].join('\n');
}
