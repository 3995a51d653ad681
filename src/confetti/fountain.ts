import { lerp } from '../maths/scalar.js';
import { type Basin, leanScaleOf } from './basin.js';
import type { ConfettiCue } from './cues.js';
import {
  BATCH_SECONDS,
  type Emitter,
  type Launcher,
  slowestFlightSeconds,
  staySeconds,
  wholeCount,
} from './emitter.js';
import {
  type Flow,
  flowAt,
  JETS,
  type JetMusic,
  jetLean,
  jetPlace,
  jetPower,
  pairOn,
  songSeconds,
  TRICKLE,
} from './jets.js';
import type { ConfettiSettings } from './settings.js';

/** How much of the flow leaves in spurts on the beat, where there is a beat. */
const SPURT_SHARE = 0.78;
const SPURT_SECONDS = 0.2;
const BLAST_SHARE = 0.65;
const TALLEST = 1.15;

/** How high a jet throws, as a share of the basin's height. */
function topOf(jet: number, drive: number): number {
  return lerp(0.32, 0.92, Math.sqrt(drive)) * (1 - 0.09 * Math.abs(jet));
}

/** Jets that swing, a fan on each downbeat, spurts on the other beats, and a blast from every jet on each of the director's cues. */
export function createDancingFountain(
  settings: ConfettiSettings,
  music: JetMusic,
  cues: readonly ConfettiCue[],
  basin: Basin,
): Emitter {
  const { foot, halfWidth, height, ground } = basin;
  const { surge } = settings.fountain;
  const { score, clock } = music;
  const lifeSeconds = slowestFlightSeconds(settings, 0.6 * height, 0) + staySeconds(settings, ground, 0.5);
  const perSecond = settings.count / lifeSeconds;
  const leanScale = leanScaleOf(basin);

  /** `across` and `up` are in heights of the basin. */
  function throwFrom(jet: number, across: number, up: number, scatter: number, launcher: Launcher): void {
    const { random, shot } = launcher;
    shot.from[0] = foot[0] + halfWidth * jetPlace(jet);
    shot.from[1] = foot[1];
    shot.from[2] = foot[2];
    shot.aim[0] = shot.from[0] + height * (across + scatter * (random() + random() - 1));
    shot.aim[1] = foot[1] + height * Math.min(TALLEST, up + scatter * (random() - 0.5));
    shot.aim[2] = foot[2] + Math.min(height, 2 * halfWidth) * 0.22 * (random() * random() - 0.33);
    shot.aimIs = 'top';
    launcher.launch();
  }

  function stream(start: number, flow: Flow, launcher: Launcher): void {
    const { random, shot } = launcher;
    const drive = lerp(1, flow.drive, surge);
    const beats = clock.beatAt(songSeconds(score, start) + BATCH_SECONDS) - flow.beat;
    const running = JETS.reduce<number>((sum, jet) => sum + jetPower(jet, flow), 0);
    const count =
      (perSecond * BATCH_SECONDS * (1 - SPURT_SHARE * surge * flow.groove) * lerp(TRICKLE, 1, drive)) / running;
    for (const jet of JETS) {
      const top = topOf(jet, drive);
      for (let left = wholeCount(count * jetPower(jet, flow), launcher); left > 0; left--) {
        const within = random();
        const up = top * (1 - 0.3 * random() * random());
        shot.seconds = start + BATCH_SECONDS * within;
        shot.color = random() < 0.75 ? Math.abs(jet) : left;
        throwFrom(jet, up * leanScale * jetLean(jet, flow.beat + beats * within, flow.pattern), up, 0.09, launcher);
      }
    }
  }

  /** An arc of pieces that all leave at once. */
  function fan(seconds: number, count: number, top: number, color: number, launcher: Launcher): void {
    const { random, shot } = launcher;
    const whole = wholeCount(count, launcher);
    for (let piece = 0; piece < whole; piece++) {
      const angle = 1.15 * ((2 * (piece + random())) / whole - 1);
      shot.seconds = seconds - 0.02;
      shot.color = color;
      throwFrom(0, (top * Math.sin(angle) * halfWidth) / height, top * Math.cos(angle), 0.02, launcher);
    }
  }

  /** A plume whose head leaves first and flies furthest. */
  function spurt(seconds: number, count: number, jet: number, flow: Flow, launcher: Launcher): void {
    const { random, shot } = launcher;
    const lean = leanScale * jetLean(jet, flow.beat, flow.pattern);
    for (let left = wholeCount(count, launcher); left > 0; left--) {
      const late = random() * lerp(0.6, 1, random());
      const up = topOf(jet, flow.drive) * (1.05 - 0.55 * late);
      shot.seconds = seconds - 0.02 + SPURT_SECONDS * late;
      shot.color = random() < 0.8 ? flow.beat + Math.abs(jet) : left;
      throwFrom(jet, up * lean, up, 0.2 * up * Math.sqrt(leanScale), launcher);
    }
  }

  function playBeats(start: number, firstBeat: number, launcher: Launcher): void {
    const from = songSeconds(score, start);
    for (let beat = Math.ceil(firstBeat); clock.secondsAt(beat) < from + BATCH_SECONDS; beat++) {
      const seconds = clock.secondsAt(beat);
      const flow = { ...flowAt(music, seconds), beat };
      const beatSeconds = clock.secondsAt(beat + 1) - seconds;
      const count = perSecond * beatSeconds * SPURT_SHARE * surge * flow.groove * flow.drive;
      const at = start + seconds - from;
      const pair = pairOn(clock, flow);
      if (clock.beats[beat]?.barPosition === 1) fan(at, 1.3 * count, topOf(0, flow.drive), beat, launcher);
      else if (pair === 0) spurt(at, 0.9 * count, 0, flow, launcher);
      else for (const jet of [-pair, pair]) spurt(at, 0.45 * count, jet, flow, launcher);
    }
  }

  function blast(seconds: number, strength: number, launcher: Launcher): void {
    const { random, shot } = launcher;
    for (let left = wholeCount(settings.count * BLAST_SHARE * strength * surge, launcher); left > 0; left--) {
      const jet = JETS[left % JETS.length];
      const up = lerp(0.25, TALLEST, random() ** 0.7);
      shot.seconds = seconds - 0.03 + 0.1 * random() ** 2;
      shot.color = Math.floor(random() * 840);
      throwFrom(jet, up * leanScale * 0.7 * (random() - 0.5), up, 0.05, launcher);
    }
  }

  return {
    ...basin,
    longestFlightSeconds:
      BATCH_SECONDS +
      SPURT_SECONDS +
      slowestFlightSeconds(settings, TALLEST * height, foot[1] - ground.heightAt(foot[2] - height / 10)),
    emit(start, launcher) {
      const flow = flowAt(music, start);
      stream(start, flow, launcher);
      if (start < 0) return;
      playBeats(start, flow.beat, launcher);
      const from = songSeconds(score, start);
      for (const cue of cues) {
        const due = cue.kind === 'cannons' && cue.start >= from && cue.start < from + BATCH_SECONDS;
        if (due) blast(start + cue.start - from, cue.strength, launcher);
      }
    },
  };
}
