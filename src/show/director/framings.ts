import type { Random } from '../../maths/random.js';
import { clamp, lerp } from '../../maths/scalar.js';
import { floorSpaceOf } from '../floor-space.js';
import type { Framing, Shot, ShotKind } from '../plan.js';
import type { Show } from '../show.js';

const LEVEL: Framing = {
  width: 1.75,
  height: 2.6,
  aim: 1.06,
  offset: 0,
  azimuthDegrees: 0,
  elevationDegrees: 1,
  fovDegrees: 34,
  rollDegrees: 0,
};

/** Each kind of shot, and how far to the side it stands as a share of the preset's swing. */
const KINDS: Record<ShotKind, Partial<Framing> & { side: [number, number] }> = {
  wide: { width: 2.9, height: 3.75, aim: 1.45, elevationDegrees: -1, fovDegrees: 36, side: [0, 0.3] },
  full: { side: [0.1, 0.55] },
  medium: { width: 1.35, height: 1.7, aim: 1.38, elevationDegrees: -4, fovDegrees: 32, side: [0.25, 0.65] },
  close: { width: 0.95, height: 1.15, aim: 1.48, elevationDegrees: -7, fovDegrees: 30, side: [0.15, 0.5] },
  low: { height: 2.75, aim: 1.12, elevationDegrees: -14, fovDegrees: 50, side: [0.2, 0.6] },
  high: { width: 2.3, height: 3.3, aim: 1.3, elevationDegrees: 19, fovDegrees: 38, side: [0.2, 0.6] },
  orbit: { width: 2, height: 3, aim: 1.15, elevationDegrees: 3, fovDegrees: 38, side: [0.6, 1] },
  guest: { width: 3.2, height: 2.6, aim: 1.05, offset: 0.75, side: [0, 0.35] },
};

export type Travel = Pick<Shot, 'from' | 'to'>;

export function zoomed(framing: Framing, scale: number): Framing {
  return { ...framing, width: framing.width * scale, height: framing.height * scale };
}

/** A kind of shot, seen from straight ahead. */
export function framingOf(kind: ShotKind): Framing {
  const { side: _, ...fields } = KINDS[kind];
  return { ...LEVEL, ...fields };
}

/** Where a shot starts and ends. `side` is 1 to stand on the right and -1 on the left, and less to stay nearer the middle. */
export function travelOf(kind: ShotKind, side: number, seconds: number, show: Show, random: Random): Travel {
  const { preset, width, height } = show;
  const { motion } = preset.camera;
  // A narrow picture would lose the middle of the set sooner.
  const swingDegrees = floorSpaceOf(show).swingDegrees * Math.min(1, (0.85 * width) / height);
  // A short shot travels less, so that the camera's speed stays much the same.
  const amount = motion * clamp(seconds / 5, 0.3, 1.3);
  const azimuthDegrees = side * swingDegrees * random.between(...KINDS[kind].side);
  const from = { ...framingOf(kind), azimuthDegrees, rollDegrees: kind === 'low' ? side * 4 * Math.min(1, motion) : 0 };
  const turnedTo = (degrees: number): number => clamp(degrees, -swingDegrees, swingDegrees);
  if (kind === 'orbit') {
    return { from, to: { ...from, azimuthDegrees: turnedTo(lerp(azimuthDegrees, -azimuthDegrees, amount * 0.8)) } };
  }
  const drifted = { ...from, azimuthDegrees: turnedTo(azimuthDegrees - side * amount * random.between(3, 9)) };
  const loose = 1 + amount * random.between(0.06, 0.14);
  return random.chance(0.7) ? { from: zoomed(from, loose), to: drifted } : { from, to: zoomed(drifted, loose) };
}

/** The first shot leaves room for the title card: beside the dancer in a wide picture, above in any other. */
export function openingTravel({ width, height, assets }: Show): Travel {
  const full = framingOf('full');
  const beside = width > height * 1.3;
  const titled = beside
    ? { ...full, height: 3.1, aim: 1.2, offset: -1.35 }
    : { ...full, width: 2.2, height: 4.1, aim: 1.7 };
  const to = assets.text ? titled : zoomed(full, 1.15);
  return { from: zoomed(to, 1.14), to };
}
