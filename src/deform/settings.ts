import { z } from 'zod';

export const SOURCES = [
  'bass',
  'mid',
  'treble',
  'loudness',
  'beat',
  'hits',
  'kick',
  'snare',
  'hat',
  'energy',
  'breaks',
] as const;
export type Source = (typeof SOURCES)[number];

export interface Binding {
  follows: Source;
  min: number;
  max: number;
}
/** A fixed number, or one that the music moves. */
export type Value = number | Binding;

function value(most: number, initial: Binding, description: string): z.ZodPrefault<z.ZodType<Value, ValueInput>> {
  const number = z.number().min(0).max(most);
  const binding = z.strictObject({
    follows: z.enum(SOURCES).default(initial.follows).describe('What in the music moves it.'),
    min: number.default(initial.min).describe('Its value when that is silent.'),
    max: number.default(initial.max).describe('Its value when that is at its fullest.'),
  });
  const error = `expected a number from 0 to ${most}, or {follows, min, max} that follows ${SOURCES.join(', ')}`;
  return z.union([number, binding], { error }).prefault({}).describe(description);
}
type ValueInput = number | Partial<Binding>;

const enabled = z.boolean().default(true).describe('Off leaves this deformer out.');
const axis = z.enum(['x', 'y', 'z', 'longest']);
export type Axis = z.output<typeof axis>;

export const deformerSettings = z.strictObject({
  targets: z
    .array(z.enum(['prop', 'cast']))
    .max(2)
    .default(['prop'])
    .describe('What is deformed: the fish or your mesh, the dancers, or both.'),
  wave: z
    .strictObject({
      enabled,
      amplitude: value(0.5, { follows: 'bass', min: 0.003, max: 0.024 }, 'How far it sways, as a share of its size.'),
      speed: value(8, { follows: 'energy', min: 0.35, max: 0.75 }, 'Waves a second.'),
      axis: axis.default('y').describe('The wave runs along this, and moves the surface across it.'),
      crests: z.number().min(0.1).max(8).default(1.6).describe("How many waves fit in the object's size."),
    })
    .prefault({}),
  ripple: z
    .strictObject({
      enabled,
      amplitude: value(2, { follows: 'hits', min: 0, max: 0.2 }, 'How much it swells, as a share of its girth.'),
      speed: value(8, { follows: 'energy', min: 0.8, max: 1.1 }, 'Passes along the object a second.'),
      axis: axis.default('longest').describe('The swelling travels down this.'),
      width: z.number().min(0.02).max(0.5).default(0.1).describe("The Gaussian's sigma, as a share of the length."),
    })
    .prefault({}),
  melt: z
    .strictObject({
      enabled,
      amplitude: value(1, { follows: 'breaks', min: 0, max: 1 }, 'How far it melts: 1 is a puddle.'),
      speed: value(2, { follows: 'energy', min: 0.08, max: 0.12 }, 'Melts a second; 0 keeps it melted.'),
      axis: axis.default('y').describe('It sinks down this: along y to the floor, otherwise to its own far end.'),
    })
    .prefault({}),
});

export type DeformerSettings = z.output<typeof deformerSettings>;
