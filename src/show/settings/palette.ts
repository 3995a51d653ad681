import { z } from 'zod';
import { hexColor } from '../../maths/fields.js';

const palette = z.strictObject({
  background: hexColor.describe('The darkest colour: sky and far walls.'),
  surface: hexColor.describe('Floors, haze and scenery.'),
  primary: hexColor.describe('The main light.'),
  secondary: hexColor.describe('The light that answers it.'),
  highlight: hexColor.describe('The brightest accents.'),
});

export type Palette = z.output<typeof palette>;

const NEON: Palette[] = [
  { background: '#1a0b26', surface: '#5c2260', primary: '#ff8f6b', secondary: '#ffc857', highlight: '#fff1d6' },
  { background: '#021a22', surface: '#065463', primary: '#1fe8c0', secondary: '#ffd23d', highlight: '#f2ffe0' },
  { background: '#03142b', surface: '#0b3f86', primary: '#29c8ff', secondary: '#ff7ad9', highlight: '#eafcff' },
  { background: '#12052e', surface: '#43138f', primary: '#ff3d9a', secondary: '#29d8ff', highlight: '#ffe66b' },
  { background: '#0d0533', surface: '#3418a8', primary: '#9a5cff', secondary: '#ff5cc8', highlight: '#ffe9ff' },
  { background: '#1a030c', surface: '#6b0c26', primary: '#ff3038', secondary: '#ff9e2b', highlight: '#ffeeb0' },
];

export const paletteSettings = z.strictObject({
  choices: z
    .array(palette)
    .min(1)
    .max(16)
    .default(NEON)
    .describe("From calm to fierce. The song's character picks one for each section label."),
  fromCover: z.boolean().default(false).describe('Make the palettes from the cover art, where there is any.'),
});
