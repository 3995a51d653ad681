import { MathUtils } from 'three';
import type { Dance } from '../../dance/dance.js';
import { createPose, JOINT } from '../../dance/skeleton.js';
import type { Triple, View } from '../../maths/pinhole.js';
import { clamp, lerp, smoothstep } from '../../maths/scalar.js';
import { floorSpaceOf } from '../floor-space.js';
import type { Framing, Shot } from '../plan.js';
import type { Show } from '../show.js';

const FOLLOW_STEP_SECONDS = 0.4;
const LOWEST_CAMERA_METRES = 0.22;
/** Tight shots follow the dancer; from this box height up, the camera lets the dancer move within the frame. */
const FOLLOWS_UNTIL_HEIGHT = 3.4;

/** Where the lead's head is, smoothed as a camera operator would follow it: a B-spline through sparse samples. */
function createFollower(dance: Dance): (seconds: number) => Triple {
  const pose = createPose();
  const restHeight = pose.positions[JOINT.head].y;
  const samples = new Map<number, number[]>();
  const sample = (step: number): number[] => {
    if (samples.size > 64) samples.clear();
    const known = samples.get(step);
    if (known) return known;
    const head = dance.poseAt(0, Math.max(0, step * FOLLOW_STEP_SECONDS), pose).positions[JOINT.head].toArray();
    samples.set(step, head);
    return head;
  };
  return (seconds) => {
    const step = Math.floor(seconds / FOLLOW_STEP_SECONDS);
    const t = seconds / FOLLOW_STEP_SECONDS - step;
    const weights = [(1 - t) ** 3, 3 * t ** 3 - 6 * t * t + 4, -3 * t ** 3 + 3 * t * t + 3 * t + 1, t ** 3];
    const along = (axis: number): number =>
      weights.reduce((sum, weight, index) => sum + (weight * sample(step - 1 + index)[axis]) / 6, 0);
    return [along(0), along(1) - restHeight, along(2)];
  };
}

function framingAt({ start, end, from, to }: Shot, seconds: number): Framing {
  const elapsed = clamp((seconds - start) / (end - start));
  // Mostly linear: a cut joins two moves that are already under way.
  const share = lerp(elapsed, smoothstep(0, 1, elapsed), 0.35);
  const keys = Object.keys(from) as (keyof Framing)[];
  return Object.fromEntries(keys.map((key) => [key, lerp(from[key], to[key], share)])) as unknown as Framing;
}

/** Stands the camera wherever it must be for the shot's box to fit the picture, whatever the picture's shape. */
export function createDirectedCamera(show: Show, dance: Dance): (shot: Shot, seconds: number) => View {
  const { motion } = show.preset.camera;
  const { reachMetres } = floorSpaceOf(show);
  const shorterSide = Math.min(show.width, show.height);
  const follow = createFollower(dance);
  return (shot, seconds) => {
    const framing = framingAt(shot, seconds);
    const since = Math.max(0, seconds - shot.start);
    const knock = shot.kick * Math.min(1, motion) * Math.exp(-5 * since);
    const halfSpan =
      (Math.max(framing.width / show.width, framing.height / show.height) * shorterSide * (1 - 0.09 * knock)) / 2;
    const distance = Math.min(reachMetres, halfSpan / Math.tan(MathUtils.degToRad(framing.fovDegrees / 2)));
    const [x, y, z] = follow(seconds);
    const closeness = show.loop ? 0 : smoothstep(FOLLOWS_UNTIL_HEIGHT, 1.4, framing.height);
    const lookAt: Triple = [framing.offset + x * closeness, framing.aim + y * closeness ** 2, z * closeness];
    const azimuth = MathUtils.degToRad(framing.azimuthDegrees);
    const elevation = MathUtils.degToRad(framing.elevationDegrees);
    const level = distance * Math.cos(elevation);
    return {
      position: [
        lookAt[0] + level * Math.sin(azimuth),
        Math.max(LOWEST_CAMERA_METRES, lookAt[1] + distance * Math.sin(elevation)),
        lookAt[2] + level * Math.cos(azimuth),
      ],
      lookAt,
      fovDegrees: 2 * MathUtils.radToDeg(Math.atan(halfSpan / distance)),
      rollDegrees: framing.rollDegrees + 1.2 * knock,
    };
  };
}
