import { z } from 'zod';
import { point } from '../../maths/fields.js';

const row = z.tuple([z.number(), z.number(), z.number()]);
const matrix = z.tuple([row, row, row]);

const keyFrame = z.strictObject({
  at: z.number().min(0).describe('Seconds into the song.'),
  position: point.describe('Where the camera is, in metres.'),
  lookAt: point.describe('The point in the middle of the picture.'),
  fovDegrees: z.number().min(5).max(120).default(45).describe("The angle across the picture's shorter side."),
});

function isRotation([a, b, c]: z.output<typeof matrix>): boolean {
  const cross = [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
  const errors = [...[a, b, c].map((axis) => Math.hypot(...axis) - 1), ...cross.map((value, at) => value - c[at])];
  return errors.every((error) => Math.abs(error) < 0.02);
}

export const cameraSettings = z
  .strictObject({
    mode: z
      .enum(['directed', 'walk', 'keyframes', 'pinhole'])
      .default('directed')
      .describe('Shots and cuts; a stroll around the room; `keyframes`; or a fixed `K`, `R` and `t`.'),
    pace: z.number().min(0.25).max(2).default(1).describe('How often the director cuts.'),
    motion: z.number().min(0).max(2).default(1).describe('How much the camera travels and kicks within a shot.'),
    swingDegrees: z.number().min(0).max(60).default(42).describe('How far round to the side a shot may go.'),
    reach: z.number().min(3).max(12).default(12).describe('How far back a shot may go, in metres.'),
    keyframes: z.array(keyFrame).max(1000).default([]).describe('Views that the camera glides through.'),
    K: matrix
      .refine(([[fx], [zero, fy], last]) => fx > 0 && fy > 0 && zero === 0 && last.join() === '0,0,1', {
        error: 'expected [[fx, skew, cx], [0, fy, cy], [0, 0, 1]] with fx and fy above 0',
      })
      .optional()
      .describe('Intrinsics in pixels. By default fx = fy = max(width, height) / 2, centred.'),
    imageSize: z
      .tuple([z.number().positive(), z.number().positive()])
      .optional()
      .describe('The width and height that `K` was measured at, so that it follows `--size`.'),
    R: matrix
      .refine(isRotation, { error: 'expected a rotation: three rows of length 1 at right angles' })
      .default([
        [1, 0, 0],
        [0, 1, 0],
        [0, 0, 1],
      ])
      .describe('Rotation, as in OpenCV: x right, y down, z ahead.'),
    t: point.default([0, 0, 10]).describe('Translation, in the same axes.'),
  })
  .refine(({ mode, keyframes }) => mode !== 'keyframes' || keyframes.length > 0, {
    path: ['keyframes'],
    error: 'the mode "keyframes" needs at least one',
  });
