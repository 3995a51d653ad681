import { MathUtils } from 'three';
import { createMelt } from '../../deform/amounts.js';
import { lullsInSong } from '../../deform/lulls.js';
import type { View } from '../../maths/pinhole.js';
import { createRandom, smoothNoise, streamSeed } from '../../maths/random.js';
import { clamp, lastAtOrBefore, lerp, smoothstep } from '../../maths/scalar.js';
import type { BeatClock } from '../../score/beat-clock.js';
import { sectionIndexAt } from '../../score/readings.js';
import type { Show } from '../show.js';

/** A place where the walker slows down and looks. */
interface Stop {
  seconds: number;
  /** Round the middle of the room, from the front. */
  azimuth: number;
  radius: number;
  /** The picture's shorter side, in lengths of the prop. */
  span: number;
  /** How far to one side it looks, from -1 to 1 of what keeps the prop in the picture. */
  glance: number;
}

const EYE_METRES = 1.58;
/** The ring that is clear of furniture. The sofa and its table close it at the back. */
const WALKWAY = { inner: 2.15, outer: 2.6, widestAzimuth: MathUtils.degToRad(128) };
/** With its fins, waves and drift, the prop stays within this many of its lengths of its place. */
const PROP_REACH = 0.64;
const TIGHTEST_SPAN = 1.15;

function planStops({ seed, score, preset }: Show): Stop[] {
  const random = createRandom(seed, 'walk');
  const stops: Stop[] = [{ seconds: 0, azimuth: 0.25, radius: WALKWAY.outer, span: 1.6, glance: -0.8 }];
  let direction = 1;
  for (let last = stops[0]; last.seconds <= score.durationSeconds; last = stops[stops.length - 1]) {
    const { energy } = score.sections[sectionIndexAt(score.sections, last.seconds + 4)];
    const stride = random.between(0.5, 1.1) * Math.min(1.5, preset.camera.motion);
    if (random.chance(0.15)) direction = -direction;
    if (Math.abs(last.azimuth + direction * stride) > WALKWAY.widestAzimuth) direction = -direction;
    stops.push({
      seconds: last.seconds + (random.between(0.85, 1.2) * lerp(14, 9.5, energy)) / preset.camera.pace,
      azimuth: last.azimuth + direction * stride,
      radius: random.between(WALKWAY.inner, WALKWAY.outer),
      span: random.chance(0.3) ? random.between(TIGHTEST_SPAN, 1.25) : random.between(1.35, 1.65),
      glance: random.pick([-1, 1]) * random.between(0.3, 1),
    });
  }
  return stops;
}

/** An eye-level stroll around the room that keeps the prop in the picture, and looks down as it melts. */
export function createWalk(show: Show, clock: BeatClock): (seconds: number) => View {
  const { score, preset, width, height, loop } = show;
  const { position, size, appears } = preset.prop;
  const { targets, melt } = preset.deformers;
  const sinks = appears === 'always' && targets.includes('prop') && melt.axis === 'y';
  const meltAt = createMelt(
    { ...melt, enabled: melt.enabled && sinks },
    { score, clock, lulls: lullsInSong(score) },
    loop,
  );
  const stops = planStops(show);
  const seed = streamSeed(show.seed, 'walker');
  const wideness = Math.max(1, width / height);
  const [, tall, deep] = show.assets.prop?.extent ?? [1, 0.6, 0.3];
  const stepBack = Math.max(0, (2.1 * PROP_REACH) / wideness - TIGHTEST_SPAN, 1.3 * tall + 0.3 * deep - TIGHTEST_SPAN);
  return (seconds) => {
    const index = clamp(
      lastAtOrBefore(stops.length, (at) => stops[at].seconds, seconds),
      0,
      stops.length - 2,
    );
    const [from, to] = [stops[index], stops[index + 1]];
    const share = smoothstep(from.seconds, to.seconds, seconds);
    const eased = (field: keyof Stop): number => lerp(from[field], to[field], share);
    const sway = (stream: number): number => preset.camera.motion * smoothNoise(seed + stream, seconds / 2.3);
    const azimuth = eased('azimuth');
    const [x, y, z] = [
      eased('radius') * Math.sin(azimuth),
      EYE_METRES + 0.02 * sway(0),
      eased('radius') * Math.cos(azimuth),
    ];
    let sunk = 0;
    for (let step = -8; step <= 8; step++) sunk += meltAt(seconds + step * 0.1) / 17;
    const aim = lerp(position[1] + 0.03 * size, 0.3 * size, smoothstep(0.05, 0.85, sunk));
    const span =
      size *
      lerp(
        lerp(eased('span'), TIGHTEST_SPAN, Math.min(0.6, stepBack * 1.5)) + stepBack,
        1.85,
        smoothstep(0, 0.4, sunk),
      );
    const aside = 0.55 * eased('glance') * Math.max(0, (span * wideness) / 2 - PROP_REACH * size) + 0.012 * sway(1);
    const distance = Math.hypot(x - position[0], y - aim, z - position[2]);
    return {
      position: [x, y, z],
      lookAt: [position[0] + aside * Math.cos(azimuth), aim, position[2] - aside * Math.sin(azimuth)],
      fovDegrees: clamp(2 * MathUtils.radToDeg(Math.atan(span / 2 / distance)), 20, 100),
      rollDegrees: 0.4 * sway(2),
    };
  };
}
