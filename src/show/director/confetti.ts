import type { ConfettiCue } from '../../confetti/cues.js';
import type { BeatClock } from '../../score/beat-clock.js';
import type { Section } from '../../score/score.js';
import { isPeak } from './staged-sections.js';

const VOLLEY_BARS = 8;

/** Cannons open each peak and answer every eight bars; drops and the last peak also get rain. */
export function planConfetti(sections: Section[], clock: BeatClock): ConfettiCue[] {
  const finale = sections.findLast(isPeak);
  const cues: ConfettiCue[] = [];
  const barSeconds = clock.barStarts.map((beat) => clock.secondsAt(beat));
  for (const section of sections.filter(isPeak)) {
    const { start, end } = section;
    const big = section.kind === 'drop' || section === finale;
    cues.push({ kind: 'cannons', start, end: start, strength: big ? 1 : 0.7 });
    if (big) cues.push({ kind: 'rain', start, end: Math.max(start, end - 2), strength: section === finale ? 1 : 0.6 });
    const bars = barSeconds.filter((seconds) => seconds > start + 0.1 && seconds < end - 3);
    for (let bar = VOLLEY_BARS - 1; bar < bars.length; bar += VOLLEY_BARS) {
      cues.push({ kind: 'cannons', start: bars[bar], end: bars[bar], strength: 0.6 });
    }
  }
  return cues;
}
