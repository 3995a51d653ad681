import { z } from 'zod';
import { paint, point } from '../maths/fields.js';

export const SHAPES = ['rectangle', 'disc', 'star', 'streamer'] as const;
export type Shape = (typeof SHAPES)[number];
export const MOST_COLORS = 8;

const share = z.number().min(0).max(1);

const fountain = z.strictObject({
  jets: z
    .enum(['dancing', 'plain'])
    .default('dancing')
    .describe('Five jets that swing and burst, or one that throws evenly over the upward quarter of a circle.'),
  origin: point.default([0, 0, 0]).describe('Where the plain jet is, in metres.'),
  speed: z.number().min(0.1).max(100).default(10).describe("The plain jet's top speed, in metres a second."),
  surge: share.default(1).describe('How far the flow follows the music. 0 is a steady stream.'),
});

export const confettiSettings = z.strictObject({
  mode: z
    .enum(['off', 'cues', 'fountain'])
    .default('cues')
    .describe("None; cannons and rain at the song's peaks; or an endless fountain."),
  count: z.int().min(1).max(1_000_000).default(400).describe('About how many pieces there are at the thickest.'),
  size: z.number().min(0.05).max(10).default(1).describe('Scales the pieces. 1 suits the scene.'),
  shapes: z
    .array(z.enum(SHAPES))
    .min(1)
    .max(32)
    .default(['rectangle', 'rectangle', 'rectangle', 'rectangle', 'rectangle', 'disc', 'disc', 'star', 'streamer'])
    .describe('The shapes to draw from. Repeat one to see more of it.'),
  colors: z
    .array(paint)
    .min(1)
    .max(MOST_COLORS)
    .default(['primary', 'secondary', 'highlight', '#ffffff'])
    .describe("The paper's colours."),
  foil: share.default(0.25).describe('The share of pieces that are glinting foil.'),
  foilColor: paint.default('#ffcf5c').describe("The foil's colour."),
  air: z.boolean().default(true).describe('Without air there is no drag or flutter, and every path is a parabola.'),
  terminalVelocity: z
    .number()
    .min(0.5)
    .max(50)
    .default(0.85)
    .describe('How fast the average piece ends up falling through air, in metres a second.'),
  flutter: z.number().min(0).max(4).default(1).describe('How far pieces sway as they fall.'),
  spin: z.number().min(0).max(4).default(1).describe('How fast pieces tumble.'),
  restSeconds: z
    .number()
    .min(0)
    .max(30)
    .default(3.5)
    .describe('About how long a piece lies on the floor, shrinking away.'),
  fountain: fountain.prefault({}),
});

export type ConfettiSettings = z.output<typeof confettiSettings>;
