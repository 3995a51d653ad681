import { hash, hashUnit } from '../maths/random.js';
import { BATCH_SECONDS, dragOf, type Emitter, FALL_SPREAD, type Shot, staySeconds } from './emitter.js';
import { coasted, fallen, GRAVITY, secondsToSink, secondsToTop } from './flight.js';
import { Field, FOIL_COLOR, STYLES_PER_SHAPE } from './pieces.js';
import { type ConfettiSettings, SHAPES } from './settings.js';

export interface Batch {
  records: Float32Array;
  /** When its last piece has gone, from its start. */
  lastsSeconds: number;
}

/** More than a batch can hold. */
const PLACES = 2 ** 23;

/** To a ten-thousandth of a second. Each key carries its record's place, so that plain numbers can be sorted. */
function longestLivedFirst(records: Float32Array, count: number): Float32Array {
  const keys = new Float64Array(count);
  for (let place = 0; place < count; place++) {
    const end = records[place * Field.count + Field.birth] + records[place * Field.count + Field.life];
    keys[place] = Math.round(-1e4 * end) * PLACES + place;
  }
  keys.sort();
  const sorted = new Float32Array(count * Field.count);
  for (let place = 0; place < count; place++) {
    const from = (keys[place] & (PLACES - 1)) * Field.count;
    for (let field = 0; field < Field.count; field++) sorted[place * Field.count + field] = records[from + field];
  }
  return sorted;
}

/** Gives the batch of any number. */
export function createBatchMaker(settings: ConfettiSettings, emitter: Emitter, seed: number): (index: number) => Batch {
  const { ground } = emitter;
  const shapes = settings.shapes.map((shape) => SHAPES.indexOf(shape));
  const shot: Shot = { seconds: 0, from: [0, 0, 0], aim: [0, 0, 0], aimIs: 'top', color: 0 };
  const now = { start: 0, seed: 0, draws: 0, length: 0, lastsSeconds: 0 };
  let records = new Float32Array(256 * Field.count);
  const random = (): number => hashUnit(now.seed, now.draws++);
  const eitherWay = (least: number, most: number): number => {
    const draw = 2 * random() - 1;
    return (draw < 0 ? -least : least) + draw * (most - least);
  };

  function groundUnder(at: number, seconds: number, drag: number): number {
    return ground.heightAt(shot.from[2] + records[at + Field.vz] * coasted(seconds, drag, fallen(seconds, drag)));
  }

  function setPath(at: number, size: number): void {
    const { from, aim } = shot;
    const drag = dragOf(settings, 1 + eitherWay(0, FALL_SPREAD));
    const toTop = shot.aimIs === 'top' ? secondsToTop(aim[1] - from[1], drag) : 0;
    const fall = fallen(toTop, drag);
    for (let axis = 0; axis < 3; axis++) {
      const distance = aim[axis] - from[axis] - (axis === 1 ? GRAVITY * fall : 0);
      records[at + Field.x + axis] = from[axis];
      records[at + Field.vx + axis] = toTop > 0 ? distance / coasted(toTop, drag, fall) : aim[axis];
    }
    // A piece comes down later than it tops out, and within three times as long unless it has stopped drifting.
    const lowest =
      Math.min(groundUnder(at, toTop, drag), groundUnder(at, 3 * toTop, drag)) + (ground.solid ? 0.3 * size : 0);
    const flight = secondsToSink(from[1] - lowest, records[at + Field.vy], drag);
    const life = flight + staySeconds(settings, ground, random());
    records[at + Field.birth] = shot.seconds - now.start;
    records[at + Field.life] = life;
    records[at + Field.flight] = ground.solid ? flight : life + random();
    records[at + Field.drag] = drag;
    now.lastsSeconds = Math.max(now.lastsSeconds, shot.seconds - now.start + life);
  }

  function launch(): void {
    const at = now.length;
    now.length += Field.count;
    if (now.length > records.length) {
      const full = records;
      records = new Float32Array(2 * full.length);
      records.set(full);
    }
    const size = emitter.pieceRadius * settings.size * (0.75 + 0.5 * random());
    setPath(at, size);
    records[at + Field.thetaRate] = settings.spin * eitherWay(1.2, 3.2);
    records[at + Field.phiRate] = settings.spin * eitherWay(3, 8);
    const color = random() < settings.foil ? FOIL_COLOR : (shot.color | 0) % settings.colors.length;
    records[at + Field.size] = size;
    records[at + Field.style] =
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
    return { records: longestLivedFirst(records, now.length / Field.count), lastsSeconds: now.lastsSeconds };
  };
}
