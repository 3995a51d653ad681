import { smoothstep } from '../../maths/scalar.js';
import type { Beat } from '../../score/score.js';
import { quantiles } from '../series.js';
import { countBars } from './bars.js';
import { findBeatFrames } from './beat-path.js';
import { type Evidence, frameAt, PLACES } from './evidence.js';
import { attackNear, type HeardBeat, hearBeats } from './heard-beats.js';
import { PLAIN_STRENGTH, straighten } from './steady-grid.js';

const FEWEST_BEATS = 4;
/** A first or last beat needs this strength, and this share of the usual attack of the beats within. */
const EDGE_STRENGTH = 0.1;
const EDGE_ATTACK = 0.3;
const EDGE_BEATS = 12;
/** Confidence looks at this many beats to each side. */
const CONFIDENCE_REACH = 4;

/** The beats and bars that the evidence supports; none where it shows no pulse. */
export function readBeats(evidence: Evidence, bpmHint?: number): { beats: Beat[]; beatsPerBar: number } {
  const path = straighten(hearBeats(evidence, findBeatFrames(evidence.beat, bpmHint)));
  let threeOverFour = 0;
  const beats = splitAtLulls(evidence, path).flatMap((stretch) => {
    const bars = countBars(stretch.map(({ seconds }) => placeChancesAt(evidence, seconds)));
    threeOverFour += bars.beatsPerBar === 3 ? stretch.length : -stretch.length;
    return stretch.map(({ seconds }, index) => ({
      seconds: Math.max(0, seconds),
      barPosition: bars.positions[index],
      confidence: confidenceOf(
        evidence,
        stretch.slice(Math.max(0, index - CONFIDENCE_REACH), index + CONFIDENCE_REACH + 1),
      ),
    }));
  });
  return { beats, beatsPerBar: threeOverFour > 0 ? 3 : 4 };
}

function pulseAt(evidence: Evidence, seconds: number): number {
  return evidence.pulse[frameAt(evidence, seconds)] / 255;
}

function placeChancesAt(evidence: Evidence, seconds: number): number[] {
  const row = frameAt(evidence, seconds) * PLACES;
  return Array.from(evidence.places.subarray(row, row + PLACES), (chance) => chance / 255);
}

/** The stretches that have a pulse or a steady grid. */
function splitAtLulls(evidence: Evidence, path: HeardBeat[]): HeardBeat[][] {
  const stretches: HeardBeat[][] = [[]];
  for (const beat of path) {
    if (beat.seconds < evidence.durationSeconds && (beat.isSteady || pulseAt(evidence, beat.seconds) > 0.5))
      stretches[stretches.length - 1].push(beat);
    else stretches.push([]);
  }
  return stretches
    .map((stretch) => dropSilentStart(evidence, dropSilentStart(evidence, stretch).reverse()).reverse())
    .filter((stretch) => stretch.filter((beat) => beat.strength >= PLAIN_STRENGTH).length >= FEWEST_BEATS);
}

/** The network expects a pulse to go on, and so marks a beat or two beyond the last that sounds. */
function dropSilentStart(evidence: Evidence, stretch: HeardBeat[]): HeardBeat[] {
  const attacks = stretch.map(({ seconds }) => attackNear(evidence.attack, frameAt(evidence, seconds)));
  const first = stretch.findIndex(({ strength }, index) => {
    const [usualAttack] = quantiles(attacks.slice(index, index + EDGE_BEATS), 0.5);
    return strength >= EDGE_STRENGTH && attacks[index] >= EDGE_ATTACK * usualAttack;
  });
  return first < 0 ? [] : stretch.slice(first);
}

function confidenceOf(evidence: Evidence, near: HeardBeat[]): number {
  const mean = (measure: (beat: HeardBeat) => number): number =>
    near.reduce((sum, beat) => sum + measure(beat), 0) / near.length;
  return (
    smoothstep(
      0.4,
      0.9,
      mean((beat) => pulseAt(evidence, beat.seconds)),
    ) *
    smoothstep(
      0,
      0.4,
      mean((beat) => beat.strength),
    )
  );
}
