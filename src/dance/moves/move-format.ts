import { z } from 'zod';
import { ARM_POSES } from './arm-poses.js';

export const STYLES = ['groove', 'disco', 'hip-hop', 'rock', 'slow-sway', 'waltz'] as const;
export type Style = (typeof STYLES)[number];

export const HALF_TIME_BPM = 144;

const amount = (low: number, high: number, meaning: string, usual = 0): z.ZodDefault<z.ZodNumber> =>
  z.number().min(low).max(high).default(usual).describe(meaning);

const turnKey = z.strictObject({
  bend: amount(-40, 70, 'Degrees forward; negative leans back'),
  turn: amount(-70, 70, "Degrees to the dancer's left"),
  tilt: amount(-40, 40, "Degrees that the top leans to the dancer's left"),
});

const hipsKey = z.strictObject({
  side: amount(-25, 25, "Centimetres to the dancer's left; that hip also rises"),
  up: amount(-35, 12, 'Centimetres above the easy stance'),
  forward: amount(-20, 20, 'Centimetres forward'),
  bend: amount(-30, 40, 'Degrees forward; negative tucks the hips under'),
  turn: amount(-45, 45, "Degrees to the dancer's left"),
  tilt: amount(-20, 20, "Degrees that the top leans to the dancer's left"),
});

const armPose = z.strictObject({
  at: z
    .tuple([z.number().min(-30).max(75), z.number().min(-55).max(55), z.number().min(-30).max(55)])
    .readonly()
    .describe('The wrist, in centimetres out, up and forward from the point between the shoulders'),
  elbow: z.number().min(-20).max(170).optional().describe('Degrees that the elbow is lifted: 0 hangs, 90 sticks out'),
  palm: z.enum(['up', 'down', 'in', 'out', 'forward', 'back']).optional().describe('Where the palm faces'),
  hand: z.enum(['loose', 'open', 'fist', 'point', 'thumb']).default('loose').describe('The shape of the hand'),
  touch: z.boolean().default(false).describe('The hand touches something: it arrives exactly, however quiet the music'),
});

const ARM_POSE_NAMES = Object.keys(ARM_POSES) as (keyof typeof ARM_POSES)[];

const armKey = z.union([z.enum(ARM_POSE_NAMES), armPose], {
  error: ({ input, errors }) => {
    const [{ path, message }] = errors[1];
    return typeof input === 'object'
      ? [...path, message].join(': ')
      : `expected {at: [out, up, forward]} or one of ${ARM_POSE_NAMES.join(', ')}`;
  },
});

const footKey = z.strictObject({
  out: amount(-70, 80, "Centimetres from the centre line, on the foot's own side", 18),
  forward: amount(-70, 80, 'Centimetres forward'),
  up: amount(0, 70, 'Centimetres above the floor'),
  turn: amount(-45, 60, 'Degrees that the toes point out; the foot swivels on its ball', 12),
  heel: amount(-40, 65, 'Degrees that the heel is raised; negative raises the toe'),
  knee: amount(-40, 40, 'Degrees that the knee points further out than the toes'),
  slide: z.boolean().default(false).describe('Slide here along the floor instead of stepping'),
});

/** Keys are repeated if they are fewer than the move's counts, else they divide them. `null` holds the key before. */
const track = <Key extends z.ZodType>(key: Key, meaning: string): z.ZodOptional<z.ZodArray<z.ZodNullable<Key>>> =>
  z
    .array(key.nullable())
    .min(1)
    .max(32)
    .refine((keys) => keys[0] !== null, 'The first key cannot be null: there is nothing before it to hold')
    .optional()
    .describe(meaning);

const count = z.number().min(0).max(16);

const moveFields = z.strictObject({
  about: z.string().max(200).default('').describe('What the move looks like'),
  styles: z.array(z.enum(STYLES)).max(STYLES.length).default([]).describe('The styles it belongs to; none means all'),
  cue: z
    .enum(['drop', 'freeze', 'opening', 'finale', 'silence'])
    .optional()
    .describe('Keeps the move for one kind of moment. A drop falls on its count 4'),
  energy: amount(0, 1, 'How full the music should be: 0.2 for an intro, 1 for a drop', 0.7),
  counts: z.int().min(1).max(16).default(4).describe('Its length in beats; a multiple of 3 is danced in triple time'),
  mirror: z.boolean().default(false).describe('Follow the counts with their mirror image'),
  maxBpm: amount(100, 200, 'Above this tempo it is danced in half time', HALF_TIME_BPM),
  feel: z.enum(['springy', 'smooth', 'sharp']).default('springy').describe('How the body travels from key to key'),
  bounce: amount(-10, 15, 'Centimetres that the knees give on each count; negative rises', 6),
  facing: track(z.number().min(-90).max(90), "Degrees that the whole dancer is turned to the dancer's left"),
  hips: track(hipsKey, 'The pelvis, over the feet'),
  chest: track(turnKey, 'The chest, whatever the hips do'),
  head: track(turnKey, 'The head, on the chest'),
  arms: track(armKey, 'Both arms alike'),
  leftArm: track(armKey, 'The left arm'),
  rightArm: track(armKey, 'The right arm'),
  feet: track(footKey, 'Both feet alike'),
  leftFoot: track(footKey, 'The left foot'),
  rightFoot: track(footKey, 'The right foot'),
  jumps: z
    .array(z.strictObject({ at: count.describe('The count at the top'), height: amount(1, 60, 'Centimetres', 30) }))
    .max(16)
    .default([])
    .describe('Leaps of the whole body'),
  spin: z
    .strictObject({ from: count.describe('The first count'), to: count.describe('The last count') })
    .optional()
    .describe("One full turn to the dancer's left, about the ball of a foot at `out: 0`"),
});

export const moveFormat = moveFields.superRefine((move, context) => {
  const refuse = (field: string, message: string): void => context.addIssue({ code: 'custom', path: [field], message });
  for (const [field, keys] of Object.entries(move)) {
    const most = move.counts * (/foot|feet|facing|jumps/i.test(field) ? 2 : 4);
    if (field === 'styles' || !Array.isArray(keys)) continue;
    if (keys.length > most) refuse(field, `Too many for ${move.counts} counts: give at most ${most}, or raise counts`);
    else if (field !== 'jumps' && keys.length % move.counts !== 0 && move.counts % keys.length !== 0) {
      refuse(field, `${keys.length} keys do not fit ${move.counts} counts: give a divisor or a multiple of counts`);
    }
  }
  if (move.jumps.some(({ at }) => at >= move.counts)) refuse('jumps', `A jump must be before count ${move.counts}`);
  if (move.spin && (move.spin.to - move.spin.from < 2 || move.spin.to > move.counts)) {
    refuse('spin', `A spin must take at least 2 counts and end by count ${move.counts}`);
  }
});

/** A move as it is written, in the library or in a preset. */
export type MoveData = z.input<typeof moveFormat>;
export type Move = z.output<typeof moveFormat>;
export type TurnKey = z.output<typeof turnKey>;
export type HipsKey = z.output<typeof hipsKey>;
export type ArmKey = z.output<typeof armKey>;
export type FootKey = z.output<typeof footKey>;

export const STILL_HIPS = hipsKey.parse({});
export const STANDING_FOOT = footKey.parse({});

export function resolveArmKey(key: ArmKey): z.output<typeof armPose> {
  return typeof key === 'string' ? armPose.parse(ARM_POSES[key]) : key;
}
