import { z } from 'zod';
import { JOINT_NAMES } from '../../dance/skeleton.js';
import { filePath, paint } from '../../maths/fields.js';

const head = z.enum(['bear', 'koala', 'cat', 'bunny']);
const face = z.enum(['happy', 'cool', 'fierce']);

export type HeadDesign = z.output<typeof head>;
export type FaceDesign = z.output<typeof face>;

const lead = z.strictObject({
  head: head.default('bear').describe("The helmet's ears."),
  face: face.default('happy').describe('The look in the eyes.'),
  helmet: paint.default('#f4f1ee').describe("The helmet's shell."),
  lights: paint.default('#5cf2ff').describe('The face and the rings in the ears.'),
  jacket: paint.default('#ff4a3d').describe("The jacket's body and collar, and the visor's rim."),
  stripe: paint.default('#ffc629').describe('The chevron across the chest.'),
  sleeves: paint.default('#f4f1ee').describe('The sleeves and the shoulders.'),
  trousers: paint.default('#dfdcec').describe('The trousers.'),
  trim: paint.default('#232043').describe("Cuffs, hem, treads and the collar's edge."),
  left: paint.default('#ffc629').describe('The left glove, sneaker and stripes.'),
  right: paint.default('#19c3f0').describe('The right glove, sneaker and stripes.'),
  soles: paint.default('#fbfaf7').describe('Soles, laces and zip.'),
});

export type Outfit = z.output<typeof lead>;

const BACKING: Outfit = {
  head: 'koala',
  face: 'cool',
  helmet: '#c3c1da',
  lights: 'highlight',
  jacket: 'secondary',
  stripe: 'highlight',
  sleeves: '#aeacc9',
  trousers: '#9a98b8',
  trim: '#1b1936',
  left: 'highlight',
  right: 'secondary',
  soles: '#d5d3e6',
};

/** The lead's fields with other defaults. */
const backing = z.strictObject(
  Object.fromEntries(
    Object.entries(lead.shape).map(([name, field]) => [
      name,
      (field.unwrap() as z.ZodType<string>).default(BACKING[name as keyof Outfit]).describe(field.description ?? ''),
    ]),
  ),
) as unknown as typeof lead;

/** The parts that a character's bones can play. */
export const BONE_ROLES = [...JOINT_NAMES, 'leftShoulder', 'rightShoulder'] as const;
export type BoneRole = (typeof BONE_ROLES)[number];

const character = z.strictObject({
  file: filePath.optional().describe('A glTF, GLB, VRM or FBX file. Without one, the built-in dancer.'),
  height: z.number().min(0.3).max(3).optional().describe('In metres. By default it is fitted to the shots.'),
  bones: z
    .partialRecord(z.enum(BONE_ROLES), z.string().min(1).max(200))
    .default({})
    .describe('The name of the bone that plays a part, where the one found is wrong.'),
});

export type CharacterChoice = z.output<typeof character>;

export const castSettings = z.strictObject({
  visible: z.boolean().default(true).describe('Show the dancers.'),
  lead: lead.prefault({}).describe('What the built-in dancer wears as the lead.'),
  backing: backing.prefault({}).describe('What the backing dancers wear.'),
  characters: z
    .array(character)
    .max(8)
    .default([])
    .describe('Rigged models that dance. The first leads; the others, or else the first, take turns in the crew.'),
});

export type CastSettings = z.output<typeof castSettings>;
