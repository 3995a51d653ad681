import { hash, hashUnit } from '../maths/random.js';
import { coasted, fallen, GRAVITY, secondsToSink, secondsToTop } from './flight.js';
import { type ConfettiSettings, MOST_COLORS, SHAPES } from './settings.js';

/** Time is cut into batches. Each is launched from its own number alone, so any time is reached without a replay. */
export const BATCH_SECONDS = 0.125;

/** Where each number that is fixed at a piece's launch lies in its record. Times count from the batch's start. */
// biome-ignore format: a layout reads best in groups
export const FIELD = {
  birth: 0, life: 1, flight: 2, drag: 3,
  x: 4, y: 5, z: 6, vx: 7, vy: 8, vz: 9,
  sway: 10, swayRate: 11, theta: 12, thetaRate: 13, phi: 14, phiRate: 15,
  size: 16, style: 17,
} as const;
export const RECORD_LENGTH = 18;

/** A style is shape * STYLES_PER_SHAPE + colour, with the angle that it is cut at, in turns, as its fraction. */
export const STYLES_PER_SHAPE = 16;
export const FOIL_COLOR = MOST_COLORS;

/** Pieces fall up to this much faster or slower than the average. */
export const FALL_SPREAD = 0.25;

/** Where pieces end. */
export interface Ground {
  heightAt(z: number): number;
  /** Pieces lie on a solid ground, and fall through any other. */
  solid: boolean;
  /** They shrink away over this long. */
  fadeSeconds: number;
}

/** One piece to launch. An emitter fills in and hands over the same object again and again. */
export interface Shot {
  seconds: number;
  from: [number, number, number];
  /** A velocity, or the point near which the piece tops out, whatever the air. */
  aim: [number, number, number];
  aimIs: 'velocity' | 'top';
  /** Pieces with the same whole number share a colour. */
  color: number;
}

export interface Launcher {
  /** From 0 up to 1. */
  random(): number;
  shot: Shot;
  launch(): void;
}

/** A source of confetti. */
export interface Emitter {
  /** Half the length of an average piece, in metres. */
  pieceRadius: number;
  ground: Ground;
  /** No piece takes longer from its batch's start to the ground. */
  longestFlightSeconds: number;
  /** Launches the pieces that belong to the BATCH_SECONDS from `start`, and depends on nothing else. */
  emit(start: number, launcher: Launcher): void;
}

export interface Batch {
  records: Float32Array;
  /** When its last piece has gone, from its start. */
  lastsSeconds: number;
}

export function dragOf({ air, terminalVelocity }: ConfettiSettings, fallShare = 1): number {
  return air ? -GRAVITY / (terminalVelocity * fallShare) : 0;
}

/** The longest that a piece stays once it has reached the ground. */
export function longestStaySeconds({ restSeconds }: ConfettiSettings, { solid, fadeSeconds }: Ground): number {
  return (solid ? 1.5 * restSeconds : 0) + fadeSeconds;
}

/** Gives the batch of any number. */
export function createBatchMaker(settings: ConfettiSettings, emitter: Emitter, seed: number): (index: number) => Batch {
  const { ground } = emitter;
  const shapes = settings.shapes.map((shape) => SHAPES.indexOf(shape));
  const shot: Shot = { seconds: 0, from: [0, 0, 0], aim: [0, 0, 0], aimIs: 'top', color: 0 };
  const now = { start: 0, seed: 0, draws: 0, length: 0, lastsSeconds: 0 };
  let records = new Float32Array(256 * RECORD_LENGTH);
  const random = (): number => hashUnit(now.seed, now.draws++);
  const eitherWay = (least: number, most: number): number => {
    const draw = 2 * random() - 1;
    return (draw < 0 ? -least : least) + draw * (most - least);
  };

  function setPath(at: number, size: number): void {
    const { from, aim } = shot;
    const drag = dragOf(settings, 1 + eitherWay(0, FALL_SPREAD));
    const toTop = shot.aimIs === 'top' ? secondsToTop(aim[1] - from[1], drag) : 0;
    const fall = fallen(toTop, drag);
    for (let axis = 0; axis < 3; axis++) {
      const distance = aim[axis] - from[axis] - (axis === 1 ? GRAVITY * fall : 0);
      records[at + FIELD.x + axis] = from[axis];
      records[at + FIELD.vx + axis] = toTop > 0 ? distance / coasted(toTop, drag, fall) : aim[axis];
    }
    const lowest = ground.heightAt(toTop > 0 ? aim[2] : from[2]) + (ground.solid ? 0.3 * size : 0);
    const flight = secondsToSink(from[1] - lowest, records[at + FIELD.vy], drag);
    const life = flight + (ground.solid ? settings.restSeconds * (0.5 + random()) : 0) + ground.fadeSeconds;
    records[at + FIELD.birth] = shot.seconds - now.start;
    records[at + FIELD.life] = life;
    records[at + FIELD.flight] = ground.solid ? flight : life;
    records[at + FIELD.drag] = drag;
    now.lastsSeconds = Math.max(now.lastsSeconds, shot.seconds - now.start + life);
  }

  function launch(): void {
    const at = now.length;
    now.length += RECORD_LENGTH;
    if (now.length > records.length) {
      const full = records;
      records = new Float32Array(2 * full.length);
      records.set(full);
    }
    const size = emitter.pieceRadius * settings.size * (0.75 + 0.5 * random());
    setPath(at, size);
    records[at + FIELD.sway] = settings.air ? settings.flutter * emitter.pieceRadius * eitherWay(1, 3) : 0;
    records[at + FIELD.swayRate] = eitherWay(0.35, 0.85);
    records[at + FIELD.theta] = 2 * Math.PI * random();
    records[at + FIELD.thetaRate] = settings.spin * eitherWay(0.5, 3);
    records[at + FIELD.phiRate] = settings.spin * eitherWay(3, 8);
    // Counted back from the landing, so that a piece arrives all but flat, as curled paper lies.
    records[at + FIELD.phi] = ground.solid
      ? eitherWay(0.1, 0.35) - records[at + FIELD.phiRate] * records[at + FIELD.flight]
      : 2 * Math.PI * random();
    const color = random() < settings.foil ? FOIL_COLOR : shot.color % settings.colors.length;
    records[at + FIELD.size] = size;
    records[at + FIELD.style] =
      shapes[Math.floor(random() * shapes.length)] * STYLES_PER_SHAPE + color + 0.5 * random();
  }

  const launcher = { random, shot, launch };
  return (index) => {
    Object.assign(now, {
      start: index * BATCH_SECONDS,
      seed: hash(seed, index) | 0,
      draws: 0,
      length: 0,
      lastsSeconds: 0,
    });
    emitter.emit(now.start, launcher);
    return { records: records.slice(0, now.length), lastsSeconds: now.lastsSeconds };
  };
}

/** How long the slowest piece takes to rise by `height` and to come down `depth` below where it began. */
export function slowestFlightSeconds(settings: ConfettiSettings, height: number, depth: number): number {
  const drag = dragOf(settings, 1 - FALL_SPREAD);
  // An aimed piece may top out a little above its mark.
  return secondsToTop(height, 0) + secondsToSink(1.15 * height + Math.max(0, depth), 0, drag);
}

/** A whole number of pieces that is right on average. */
export function wholeCount(count: number, { random }: Launcher): number {
  return Math.floor(count + random());
}
