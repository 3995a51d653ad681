import { Vector3 } from 'three';
import { clamp, greatestDivisor } from '../../maths/scalar.js';
import { ARM_LENGTH, SHOULDER_OFFSET, wristAngles } from '../body/arm.js';
import { DEGREE } from '../body/limits.js';
import {
  type ArmKey,
  type FootKey,
  type HipsKey,
  type Move,
  resolveArmKey,
  STANDING_FOOT,
  STILL_HIPS,
  type TurnKey,
} from '../moves/move-format.js';

/** One key of a cycle, in metres and radians. */
export interface CycleKey {
  values: readonly number[];
  /** A hand that touches something, or a foot that slides. */
  contact: boolean;
}

export interface CycleTrack {
  /** They divide the cycle evenly. */
  keys: CycleKey[];
  /** The average pose. Quiet music shrinks the keys towards it. */
  mean: number[];
}

/** A move with its mirrored half written out, ready to be repeated. */
export interface Cycle {
  counts: number;
  facing: CycleTrack;
  hips: CycleTrack;
  chest: CycleTrack;
  head: CycleTrack;
  arms: [CycleTrack, CycleTrack];
  feet: [CycleTrack, CycleTrack];
  jumps: { at: number; height: number }[];
  spins: { from: number; to: number; direction: number }[];
}

const CENTIMETRE = 0.01;
const HIP_RISE_PER_METRE = 2;
const CURLS = { loose: [0.25, 0.35, 0.3], open: [0, 0, 0], fist: [1, 1, 1], point: [0, 1, 1], thumb: [1, 1, 0] };
const PALMS = { up: [0, 1, 0], down: [0, -1, 0], in: [-1, 0, 0], out: [1, 0, 0], forward: [0, 0, 1], back: [0, 0, -1] };

function turnValues({ bend, turn, tilt }: TurnKey, sign: number): CycleKey {
  return { values: [bend * DEGREE, sign * turn * DEGREE, sign * tilt * DEGREE], contact: false };
}

/** Bend, turn and tilt as for the chest, then side, up and forward. */
function hipsValues(key: HipsKey, sign: number): CycleKey {
  const [bend, turn, tilt] = turnValues(key, sign).values;
  const [side, up, forward] = [sign * key.side, key.up, key.forward].map((length) => length * CENTIMETRE);
  return { values: [bend, turn, tilt - HIP_RISE_PER_METRE * side, side, up, forward], contact: false };
}

function armValues(key: ArmKey): CycleKey {
  const { at, elbow, palm, hand, touch } = resolveArmKey(key);
  const place = new Vector3(...at).multiplyScalar(CENTIMETRE);
  place.x -= SHOULDER_OFFSET.x;
  place.clampLength(0, ARM_LENGTH + 0.02);
  const swivel = (elbow ?? 35 + 40 * clamp(place.y / ARM_LENGTH)) * DEGREE;
  const wrist = palm ? wristAngles(place, swivel, new Vector3(...PALMS[palm])) : [0.2, 0];
  const onHip = touch && place.y < -0.25 ? 1 : 0;
  return {
    values: [...place.toArray(), place.length(), swivel, ...wrist, ...CURLS[hand], Number(touch), onHip],
    contact: touch,
  };
}

/** In the order of a foot's channels, but measured outwards, as for the left foot. */
function footValues({ out, forward, up, turn, heel, knee, slide }: FootKey): CycleKey {
  const lengths = [out, forward, up].map((length) => length * CENTIMETRE);
  return { values: [...lengths, turn * DEGREE, heel * DEGREE, knee * DEGREE], contact: slide };
}

/** Joins the halves of a cycle, holding keys where one half has fewer than the other. */
function joinHalves(halves: (CycleKey | null)[][]): CycleTrack {
  const length = halves.reduce((common, half) => (common * half.length) / greatestDivisor(common, half.length), 1);
  const keys: CycleKey[] = [];
  for (const half of halves) {
    for (let index = 0; index < length; index++) {
      const key = half[(index * half.length) / length];
      keys.push(key ?? keys[keys.length - 1]);
    }
  }
  const mean = keys[0].values.map(
    (_, channel) => keys.reduce((sum, key) => sum + key.values[channel], 0) / keys.length,
  );
  return { keys, mean };
}

function compile(move: Move, mirrored: boolean): Cycle {
  const first = mirrored ? -1 : 1;
  const signs = move.mirror ? [first, -first] : [first];
  const track = <Key>(
    keysFor: (sign: number) => (Key | null)[],
    convert: (key: Key, sign: number) => CycleKey,
  ): CycleTrack =>
    joinHalves(
      signs.map((sign) => {
        const keys = keysFor(sign).map((key) => (key === null ? null : convert(key, sign)));
        return Array.from({ length: Math.max(keys.length, move.counts) }, (_, index) => keys[index % keys.length]);
      }),
    );
  const arm = (side: number): CycleTrack =>
    track<ArmKey>((sign) => (sign === side ? move.leftArm : move.rightArm) ?? move.arms ?? ['down'], armValues);
  const foot = (side: number): CycleTrack =>
    track((sign) => (sign === side ? move.leftFoot : move.rightFoot) ?? move.feet ?? [STANDING_FOOT], footValues);
  const { spin, counts } = move;
  return {
    counts: counts * signs.length,
    facing: track(
      () => move.facing ?? [0],
      (degrees, sign) => ({ values: [sign * degrees * DEGREE], contact: false }),
    ),
    hips: track(() => move.hips ?? [STILL_HIPS], hipsValues),
    chest: track<TurnKey>(() => move.chest ?? [STILL_HIPS], turnValues),
    head: track<TurnKey>(() => move.head ?? [STILL_HIPS], turnValues),
    arms: [arm(1), arm(-1)],
    feet: [foot(1), foot(-1)],
    jumps: signs.flatMap((_, half) =>
      move.jumps.map(({ at, height }) => ({ at: at + half * counts, height: height * CENTIMETRE })),
    ),
    spins: signs.flatMap((direction, half) =>
      spin ? [{ from: spin.from + half * counts, to: spin.to + half * counts, direction }] : [],
    ),
  };
}

const compiled = new WeakMap<Move, Cycle[]>();

export function cycleOf(move: Move, mirrored: boolean): Cycle {
  const both = compiled.get(move) ?? [];
  compiled.set(move, both);
  both[Number(mirrored)] ??= compile(move, mirrored);
  return both[Number(mirrored)];
}
