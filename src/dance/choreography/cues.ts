import type { Move } from '../moves/move-format.js';
import { nearestBar } from './phrases.js';
import type { Song } from './song.js';

/** A moment that calls for a move of its own kind. */
export interface Cue {
  kind: NonNullable<Move['cue']>;
  /** Where it starts or, for a drop, where the drop falls. */
  beat: number;
  /** Only a silence sets its own end. */
  endBeat?: number;
}

/** A stop shorter than this is held like a breath; a longer one is a rest. */
const LONGEST_STOP_SECONDS = 2.5;
const SHORTEST_STOP_SECONDS = 0.7;
const SHORTEST_FINALE_SECONDS = 0.9;
const SHORTEST_CUT_FINALE_SECONDS = 0.6;
/** A last chord may ring this long, and the opening pose waits this long for the first sound. */
const LONGEST_RING_SECONDS = 7;
const LONGEST_WAIT_SECONDS = 1.5;
/** How far the music's drive must leap at a bar line to count as a drop or a break that no section names. */
const SUDDEN_CHANGE = 0.38;
const SECONDS_BETWEEN_CUES = 15;

function silences(song: Song): Cue[] {
  const { beats, secondsAt } = song.clock;
  const cues: Cue[] = [];
  for (let beat = 0, endBeat = 0; beat < beats.length; beat = endBeat + 1) {
    for (endBeat = beat; endBeat < beats.length && song.isSilent(endBeat); ) endBeat++;
    const seconds = secondsAt(endBeat) - secondsAt(beat);
    const isEdge = beat === 0 || endBeat === beats.length;
    if (endBeat === beat || !(isEdge || (seconds > SHORTEST_STOP_SECONDS && endBeat - beat > 1))) continue;
    cues.push({ kind: isEdge || seconds > LONGEST_STOP_SECONDS ? 'silence' : 'freeze', beat, endBeat });
  }
  return cues;
}

/** Drops and breaks: where the sections say so, and wherever the music plainly leaps up or falls away. */
function turningPoints(song: Song): Cue[] {
  const { barStarts, secondsAt } = song.clock;
  const { sections, beatsPerBar } = song.score;
  const kinds = new Map(sections.slice(1).map(({ start, kind }) => [nearestBar(song, start), kind]));
  const found: (Cue & { strength: number })[] = [];
  barStarts.forEach((beat, bar) => {
    const after = song.drive(beat, beat + 2 * beatsPerBar);
    const rise = after - song.drive(beat - 2 * beatsPerBar, beat);
    const leap = song.drive(beat, beat + beatsPerBar) - song.drive(beat - beatsPerBar, beat);
    const kind = kinds.get(bar);
    const isHeard = !song.isSilent(beat - 2 * beatsPerBar) && !song.isSilent(beat + 2 * beatsPerBar);
    const isSudden = isHeard && Math.min(Math.abs(rise), Math.abs(leap)) > SUDDEN_CHANGE;
    const isDrop = kind === 'drop' || (after > 0.75 && (isSudden ? rise > 0 : kind === 'chorus' && rise > 0.15));
    const isBreak = kind === 'break' || (isSudden && rise < 0);
    if (!(isDrop || isBreak) || song.pulse(beat - beatsPerBar, beat + beatsPerBar) < 0.3) return;
    const strength = Math.abs(rise + leap) + (kind === 'drop' || kind === 'break' ? 4 : 0);
    const cue = { kind: isDrop ? 'drop' : 'freeze', beat, strength } as const;
    const rival = found.findLast((other) => other.kind === cue.kind);
    if (
      !rival ||
      secondsAt(beat) - secondsAt(rival.beat) >= SECONDS_BETWEEN_CUES ||
      Math.min(strength, rival.strength) >= 4
    )
      found.push(cue);
    else if (strength > rival.strength) Object.assign(rival, cue);
  });
  return found;
}

/** The first and last poses: on the first sound, and on the last chord or bar line that leaves time to see it. */
function openingAndFinale(song: Song, firstBeat: number, endBeat: number): Cue[] {
  const { barStarts, secondsAt } = song.clock;
  if (endBeat - firstBeat < 4 * song.score.beatsPerBar) return [];
  const latest = song.score.durationSeconds - SHORTEST_FINALE_SECONDS;
  const opened = barStarts.find((beat) => secondsAt(beat) > Math.max(0, secondsAt(firstBeat)) + 0.7);
  const inTime = barStarts.filter((beat) => beat < endBeat && secondsAt(beat) <= latest);
  const isLastChord = (beat: number): boolean =>
    secondsAt(endBeat) - secondsAt(beat) < LONGEST_RING_SECONDS && song.drive(beat, beat + 1) > 0.4;
  // Music that is cut off in full flow is danced to its last moment.
  const lastBeat = Math.floor(song.clock.beatAt(song.score.durationSeconds - SHORTEST_CUT_FINALE_SECONDS));
  const isCutOff = lastBeat < endBeat && song.drive(lastBeat, lastBeat + 1) > 0.55;
  const closed = isCutOff ? lastBeat : (inTime.findLast(isLastChord) ?? inTime.at(-1));
  if (opened === undefined || closed === undefined || closed <= opened) return [];
  return [
    { kind: 'opening', beat: secondsAt(firstBeat) < LONGEST_WAIT_SECONDS ? 0 : firstBeat, endBeat: opened },
    { kind: 'finale', beat: closed, endBeat: barStarts.find((beat) => secondsAt(beat) > secondsAt(endBeat) + 2) },
  ];
}

/** Every cue, the most important first. */
export function findCues(song: Song): Cue[] {
  const count = song.clock.beats.length;
  const quiet = silences(song);
  const firstBeat = quiet[0]?.beat === 0 ? (quiet[0].endBeat ?? 0) : 0;
  const endBeat = quiet.at(-1)?.endBeat === count ? (quiet.at(-1)?.beat ?? count) : count;
  const ends = openingAndFinale(song, firstBeat, endBeat).map((cue) => ({ ...cue, endBeat: cue.endBeat ?? count }));
  return [...ends, ...quiet, ...turningPoints(song)];
}
