import { MathUtils, Matrix4, Vector3 } from 'three';

export type Triple = readonly [number, number, number];
/** Rows, top to bottom. */
export type Matrix3x3 = readonly [Triple, Triple, Triple];

/**
 * The product's one camera model: pixel = K [R|t] X, as in OpenCV, where x is right, y is down and z is ahead.
 * The world is y-up with z towards the viewer, so X is the world point with y and z negated. An unrotated camera
 * with t = (0, 0, 10) therefore stands upright at world z = 10 and looks at the origin.
 */
export interface Pinhole {
  /** [[fx, skew, cx], [0, fy, cy], [0, 0, 1]] in pixels, from the picture's top left corner. */
  K: Matrix3x3;
  R: Matrix3x3;
  t: Triple;
}

/** A camera as a person would place it. */
export interface View {
  position: Triple;
  lookAt: Triple;
  /** The angle that the picture's shorter side covers. */
  fovDegrees: number;
  rollDegrees?: number;
}

export interface ImagePoint {
  x: number;
  y: number;
  /** Distance along the camera's axis; a point behind the camera has a negative one. */
  depth: number;
}

export interface Size {
  width: number;
  height: number;
}

const NEAR_METRES = 0.1;
const FAR_METRES = 400;
const UP = new Vector3(0, 1, 0);
/** Between the world's and GL's axes, and the camera model's. It is its own inverse. */
const FLIP = new Matrix4().makeScale(1, -1, -1);

const dot = (a: Triple, b: Triple): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** Where a world point lands in the picture, in pixels. */
export function worldToImage({ K, R, t }: Pinhole, [x, y, z]: Triple): ImagePoint {
  const flipped: Triple = [x, -y, -z];
  const seen: Triple = [dot(R[0], flipped) + t[0], dot(R[1], flipped) + t[1], dot(R[2], flipped) + t[2]];
  return { x: dot(K[0], seen) / seen[2], y: dot(K[1], seen) / seen[2], depth: seen[2] };
}

export function centredIntrinsics(focalPixels: number, { width, height }: Size): Matrix3x3 {
  return [
    [focalPixels, 0, width / 2],
    [0, focalPixels, height / 2],
    [0, 0, 1],
  ];
}

export function pinholeFromView({ position, lookAt, fovDegrees, rollDegrees = 0 }: View, size: Size): Pinhole {
  const eye = new Vector3(...position);
  const placement = new Matrix4().lookAt(eye, new Vector3(...lookAt), UP).setPosition(eye);
  placement.multiply(new Matrix4().makeRotationZ(MathUtils.degToRad(rollDegrees)));
  const m = placement.invert().premultiply(FLIP).multiply(FLIP).elements;
  const focalPixels = Math.min(size.width, size.height) / 2 / Math.tan(MathUtils.degToRad(fovDegrees / 2));
  const row = (index: number): Triple => [m[index], m[index + 4], m[index + 8]];
  return { K: centredIntrinsics(focalPixels, size), R: [row(0), row(1), row(2)], t: [m[12], m[13], m[14]] };
}

/** GL's world-to-eye matrix for this camera. */
export function viewMatrixOf({ R, t }: Pinhole, result: Matrix4): Matrix4 {
  return result
    .set(...R[0], t[0], ...R[1], t[1], ...R[2], t[2], 0, 0, 0, 1)
    .premultiply(FLIP)
    .multiply(FLIP);
}

/** GL's projection matrix for this camera. */
export function projectionMatrixOf({ K }: Pinhole, { width, height }: Size, result: Matrix4): Matrix4 {
  const [[fx, skew, cx], [, fy, cy]] = K;
  const span = FAR_METRES - NEAR_METRES;
  // biome-ignore format: a matrix reads best as rows
  return result.set(
    (2 * fx) / width, (-2 * skew) / width, 1 - (2 * cx) / width, 0,
    0, (2 * fy) / height, (2 * cy) / height - 1, 0,
    0, 0, -(FAR_METRES + NEAR_METRES) / span, (-2 * FAR_METRES * NEAR_METRES) / span,
    0, 0, -1, 0,
  );
}
