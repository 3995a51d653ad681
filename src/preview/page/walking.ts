import { MathUtils, Matrix4, Vector3 } from 'three';
import { type Pinhole, type Size, type Triple, type View, viewMatrixOf } from '../../maths/pinhole.js';
import { clamp } from '../../maths/scalar.js';

const STEEPEST_PITCH = 1.5;
const LOWEST_EYE_METRES = 0.15;
/** Key frames glide more evenly when all of them look about as far as the stage is. */
const GAZE_METRES = 4;

/** An upright camera. Angles are in radians; with both at 0 it looks along -z. */
export interface Walker {
  position: Triple;
  yaw: number;
  pitch: number;
  fovDegrees: number;
}

/** Stands where a camera is, and looks the same way. */
export function walkerAt(camera: Pinhole, { width, height }: Size): Walker {
  const placement = viewMatrixOf(camera, new Matrix4()).invert();
  const ahead = new Vector3(0, 0, -1).transformDirection(placement);
  const position = new Vector3().setFromMatrixPosition(placement).toArray();
  const fovDegrees = MathUtils.radToDeg(2 * Math.atan(Math.min(width, height) / 2 / camera.K[1][1]));
  const level = { position, yaw: 0, pitch: 0, fovDegrees };
  return zoomed(turned(level, Math.atan2(ahead.x, -ahead.z), Math.asin(ahead.y)), 1);
}

export function turned(walker: Walker, right: number, up: number): Walker {
  return { ...walker, yaw: walker.yaw + right, pitch: clamp(walker.pitch + up, -STEEPEST_PITCH, STEEPEST_PITCH) };
}

/** Keeps within the angles that a key frame allows. */
export function zoomed(walker: Walker, factor: number): Walker {
  return { ...walker, fovDegrees: clamp(walker.fovDegrees * factor, 5, 120) };
}

/** Steps are in metres, and level whatever the pitch. */
export function walked(walker: Walker, [right, up, ahead]: Triple): Walker {
  const [x, y, z] = walker.position;
  const [sin, cos] = [Math.sin(walker.yaw), Math.cos(walker.yaw)];
  const height = Math.max(Math.min(y, LOWEST_EYE_METRES), y + up);
  return { ...walker, position: [x + right * cos + ahead * sin, height, z + right * sin - ahead * cos] };
}

/** Rounded as it is saved, so that a kept view is the very one that was seen. */
export function viewOf({ position, yaw, pitch, fovDegrees }: Walker): View {
  const round = (value: number): number => Math.round(value * 1000) / 1000;
  const ahead = [Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch), -Math.cos(yaw) * Math.cos(pitch)];
  const along = (metres: number): Triple => {
    const [x, y, z] = position.map((start, axis) => round(start + metres * ahead[axis]));
    return [x, y, z];
  };
  return { position: along(0), lookAt: along(GAZE_METRES), fovDegrees: round(fovDegrees) };
}
