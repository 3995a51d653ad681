import { FRAMES_PER_SECOND } from './bands.js';

const SLOWEST_BPM = 55;
const FASTEST_BPM = 215;
/** A hint allows tempos within this factor, which rules out half, double, two thirds and three halves. */
const HINT_RANGE = 1.2;
const USUAL_BPM = 118;
const UNUSUAL_TEMPO_COST = 0.3;
/** A beat pays its way where its evidence is above this share of the nearby peaks. */
const BREAK_EVEN = 0.2;
const PEAK_DECAY = 0.99;
const EVIDENCE_FLOOR = 0.02;
/** The cost of changing the period, per unit of its logarithm, and the most that any change costs. */
const DRIFT_COST = 60;
const JUMP_COST = 14;
const DRIFT_FRAMES = 4;
const SHORTEST_FRAMES = 6;
const LONGER = 0x80;
const FIRST_BEAT = 0x7f;

/**
 * The frames of the likeliest beats, by Viterbi search over (frame of a beat, period).
 * A period of p frames stands for any from p to p + 1, so that no tempo is favoured for fitting the frame rate.
 */
export function findBeatFrames(evidence: Float32Array, bpmHint?: number): number[] {
  const periods = allowedPeriods(bpmHint);
  const count = periods.length;
  const rewardAt = beatRewards(evidence);
  const logPeriods = periods.map((period) => Math.log(period + 0.5));
  const usual = Math.log((60 * FRAMES_PER_SECOND) / (bpmHint ?? USUAL_BPM));
  const tempoCosts = logPeriods.map(
    (log, at) => (UNUSUAL_TEMPO_COST * ((log - usual) / Math.LN2) ** 2 * periods[at]) / 25,
  );
  const memory = periods[count - 1] + 2;
  // For each recent frame and period: the best score with which a beat there can lead on, and the period it came by.
  const leading = new Float64Array(memory * count);
  const leadingFrom = new Uint8Array(memory * count);
  const scores = new Float64Array(count);
  const steps = new Uint8Array(evidence.length * count);
  let ending = { score: Number.NEGATIVE_INFINITY, frame: -1, index: 0 };

  for (let frame = 0; frame < evidence.length; frame++) {
    const reward = rewardAt(frame);
    let best = 0;
    for (let index = 0; index < count; index++) {
      const before = frame - periods[index];
      let score = 0;
      let step = FIRST_BEAT;
      if (before >= 0) {
        const shorter = (before % memory) * count + index;
        const longer = (Math.max(0, before - 1) % memory) * count + index;
        const isLonger = leading[longer] > leading[shorter];
        score = leading[isLonger ? longer : shorter];
        step = isLonger ? leadingFrom[longer] | LONGER : leadingFrom[shorter];
      }
      scores[index] = score + reward - tempoCosts[index];
      steps[frame * count + index] = step;
      if (scores[index] > scores[best]) best = index;
      if (frame + periods[index] + 1 >= evidence.length && scores[index] > ending.score) {
        ending = { score: scores[index], frame, index };
      }
    }
    const row = (frame % memory) * count;
    for (let index = 0; index < count; index++) {
      let score = scores[best] - JUMP_COST;
      let from = best;
      for (let other = Math.max(0, index - DRIFT_FRAMES); other <= Math.min(count - 1, index + DRIFT_FRAMES); other++) {
        const drifted = scores[other] - DRIFT_COST * Math.abs(logPeriods[other] - logPeriods[index]);
        if (drifted > score) {
          score = drifted;
          from = other;
        }
      }
      leading[row + index] = score;
      leadingFrom[row + index] = from;
    }
  }

  const frames: number[] = [];
  for (let { frame, index } = ending; frame >= 0; ) {
    frames.push(frame);
    const step = steps[frame * count + index];
    if (step === FIRST_BEAT) break;
    frame -= periods[index] + (step & LONGER ? 1 : 0);
    index = step & ~LONGER;
  }
  return frames.reverse();
}

/** Evidence counts against the strongest nearby, so that a faint passage holds its tempo and silence favours none. */
function beatRewards(evidence: Float32Array): (frame: number) => number {
  const peaks = evidence.slice();
  for (let frame = 1; frame < peaks.length; frame++)
    peaks[frame] = Math.max(peaks[frame], peaks[frame - 1] * PEAK_DECAY);
  for (let frame = peaks.length - 2; frame >= 0; frame--)
    peaks[frame] = Math.max(peaks[frame], peaks[frame + 1] * PEAK_DECAY);
  return (frame) => Math.log((evidence[frame] + EVIDENCE_FLOOR) / (BREAK_EVEN * peaks[frame] + EVIDENCE_FLOOR));
}

function allowedPeriods(bpmHint?: number): number[] {
  const [slowest, fastest] = bpmHint ? [bpmHint / HINT_RANGE, bpmHint * HINT_RANGE] : [SLOWEST_BPM, FASTEST_BPM];
  const shortest = Math.max(SHORTEST_FRAMES, Math.round((60 * FRAMES_PER_SECOND) / fastest));
  const length = Math.min(FIRST_BEAT, Math.ceil((60 * FRAMES_PER_SECOND) / slowest) - shortest);
  return Array.from({ length: Math.max(1, length) }, (_, index) => shortest + index);
}
