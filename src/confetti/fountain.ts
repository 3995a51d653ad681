import { lerp } from '../maths/scalar.js';
import { accentAt } from '../score/readings.js';
import {
  BATCH_SECONDS,
  dragOf,
  type Emitter,
  type Ground,
  type Launcher,
  slowestFlightSeconds,
  wholeCount,
} from './batch.js';
import type { ConfettiCue } from './cues.js';
import { GRAVITY, secondsToSink } from './flight.js';
import { type Flow, flowAt, JETS, type JetMusic, jetLean, jetPlace, jetPower, songSeconds } from './jets.js';
import type { ConfettiSettings } from './settings.js';

/** The space that a fountain fills, in metres. */
export interface Basin {
  /** The middle jet. */
  foot: readonly [number, number, number];
  halfWidth: number;
  height: number;
  pieceRadius: number;
  ground: Ground;
}

/** The flow in silence, as a share of the fullest. */
const TRICKLE = 0.04;
const STREAM_SHARE = 0.55;
const FAN_SHARE = 0.4;
const BLAST_SHARE = 0.6;
const TALLEST = 1.15;

/** One jet that throws evenly over the upward quarter of a circle. */
export function createPlainFountain(settings: ConfettiSettings, music: JetMusic, basin: Basin): Emitter {
  const { origin, speed, surge } = settings.fountain;
  const depth = origin[1] - basin.ground.heightAt(origin[2]);
  const lifeSeconds = secondsToSink(depth, 0.675 * speed, dragOf(settings)) + staySeconds(settings, basin);
  return {
    ...basin,
    longestFlightSeconds: BATCH_SECONDS + slowestFlightSeconds(settings, speed ** 2 / (-2 * GRAVITY), depth),
    emit(start, launcher) {
      const { random, shot } = launcher;
      const flow = lerp(1, lerp(TRICKLE, 1, flowAt(music, start).drive), surge);
      const count = (flow * settings.count * BATCH_SECONDS) / Math.max(BATCH_SECONDS, lifeSeconds);
      for (let left = wholeCount(count, launcher); left > 0; left--) {
        const angle = Math.PI * (0.25 + 0.5 * random());
        const thrown = speed * lerp(0.5, 1, random());
        shot.seconds = start + BATCH_SECONDS * random();
        for (let axis = 0; axis < 3; axis++) shot.from[axis] = origin[axis];
        shot.aim[0] = thrown * Math.cos(angle);
        shot.aim[1] = thrown * Math.sin(angle);
        shot.aim[2] = 0;
        shot.aimIs = 'velocity';
        shot.color = left;
        launcher.launch();
      }
    },
  };
}

function staySeconds({ restSeconds }: ConfettiSettings, { ground }: Basin): number {
  return (ground.solid ? restSeconds : 0) + ground.fadeSeconds;
}

/** Jets that swing to the bar, a fan on each beat, and a blast from every jet on each of the director's cues. */
export function createDancingFountain(
  settings: ConfettiSettings,
  music: JetMusic,
  cues: readonly ConfettiCue[],
  basin: Basin,
): Emitter {
  const { foot, halfWidth, height, ground } = basin;
  const { surge } = settings.fountain;
  const { score, clock } = music;
  const lifeSeconds = slowestFlightSeconds(settings, 0.42 * height, 0) + staySeconds(settings, basin);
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
    shot.aim[2] = foot[2] + Math.min(height, 2 * halfWidth) * 0.22 * (random() ** 2 - 0.4);
    shot.aimIs = 'top';
    launcher.launch();
  }

  function stream(start: number, flow: Flow, launcher: Launcher): void {
    const { random, shot } = launcher;
    const drive = lerp(1, flow.drive, surge);
    const beats = clock.beatAt(songSeconds(score, start) + BATCH_SECONDS) - flow.beat;
    const running = JETS.reduce<number>((sum, jet) => sum + jetPower(jet, flow), 0);
    const count = (perSecond * BATCH_SECONDS * STREAM_SHARE * lerp(TRICKLE, 1, drive)) / running;
    for (const jet of JETS) {
      const top = lerp(0.3, 0.92, Math.sqrt(drive)) * (1 - 0.14 * Math.abs(jet));
      for (let left = wholeCount(count * jetPower(jet, flow), launcher); left > 0; left--) {
        const within = random();
        const up = top * (1 - 0.3 * random() ** 3);
        shot.seconds = start + BATCH_SECONDS * within;
        shot.color = Math.abs(jet);
        throwFrom(jet, up * leanScale * jetLean(jet, flow.beat + beats * within, flow.pattern), up, 0.035, launcher);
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

  function fans(start: number, flow: Flow, launcher: Launcher): void {
    const from = songSeconds(score, start);
    for (let beat = Math.ceil(flow.beat); clock.secondsAt(beat) < from + BATCH_SECONDS; beat++) {
      const seconds = clock.secondsAt(beat);
      const { confidence = 0, barPosition = 0 } = clock.beats[beat] ?? {};
      const hit = lerp(0.6, 1, accentAt(score.accents.onset, seconds + 0.05, 0.3));
      const strength = surge * flow.drive * Math.min(1, 2 * confidence) * hit;
      const count = perSecond * FAN_SHARE * (clock.secondsAt(beat + 1) - seconds) * strength;
      const top = lerp(0.3, 0.8, flow.drive) * (barPosition === 1 ? 1.2 : 0.9);
      fan(start + seconds - from, count * (barPosition === 1 ? 1.9 : 0.9), top, beat, launcher);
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
      2 * BATCH_SECONDS +
      slowestFlightSeconds(settings, TALLEST * height, foot[1] - ground.heightAt(foot[2] - height / 10)),
    emit(start, launcher) {
      const flow = flowAt(music, start);
      stream(start, flow, launcher);
      if (start < 0) return;
      fans(start, flow, launcher);
      const from = songSeconds(score, start);
      for (const cue of cues) {
        const due = cue.kind === 'cannons' && cue.start >= from && cue.start < from + BATCH_SECONDS;
        if (due) blast(start + cue.start - from, cue.strength, launcher);
      }
    },
  };
}

/** Jets lean less in a narrow basin. */
export function leanScaleOf({ halfWidth, height }: Basin): number {
  return (1.2 * halfWidth) / height;
}
