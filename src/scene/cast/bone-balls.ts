import { Box3, Sphere, Vector3 } from 'three';
import type { Coverage } from '../coverage.js';
import { REFLECTION_DEPTH_METRES } from './reflection.js';
import type { Bone, PlacedBones } from './skinning.js';

/** For a coarse mesh's error, and the bulge where bones blend. */
const SLACK_METRES = 0.04;

/** A ball round all that each bone moves, measured from that bone. `eachVertex` visits a vertex once for each of its bones. */
export function ballsRound(
  bones: readonly Bone[],
  eachVertex: (visit: (bone: number, vertex: Vector3) => void) => void,
): Sphere[] {
  const boxes = bones.map(() => new Box3());
  eachVertex((bone, vertex) => boxes[bone].expandByPoint(vertex));
  const balls = boxes.map((box) => new Sphere(box.getCenter(new Vector3()), -1));
  eachVertex((bone, vertex) => {
    balls[bone].radius = Math.max(balls[bone].radius, vertex.distanceTo(balls[bone].center) + SLACK_METRES);
  });
  return balls.map((ball, bone) => ball.translate(new Vector3(...bones[bone].position).negate()));
}

const centre = new Vector3();

export function coverBody(
  balls: readonly Sphere[],
  placed: PlacedBones,
  isMirrored: boolean,
  coverage: Coverage,
): void {
  balls.forEach(({ center, radius }, bone) => {
    if (radius < 0) return;
    const { x, y, z } = centre.copy(center).applyQuaternion(placed.rotations[bone]).add(placed.positions[bone]);
    coverage.addBall([x, y, z], radius);
    if (isMirrored && y - radius < REFLECTION_DEPTH_METRES) coverage.addBall([x, -y, z], radius);
  });
}
