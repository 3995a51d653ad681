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
  { background: '#12062e', surface: '#3d1680', primary: '#ff3d9a', secondary: '#29d8ff', highlight: '#ffe66b' },
  { background: '#03142b', surface: '#0a4280', primary: '#22d3ee', secondary: '#8f6bff', highlight: '#eafcff' },
  { background: '#22061a', surface: '#7a1640', primary: '#ff8a2b', secondary: '#ff4d8d', highlight: '#fff0b8' },
  { background: '#021c1f', surface: '#09555c', primary: '#2ff5b0', secondary: '#ffc93d', highlight: '#f2ffe0' },
  { background: '#0a0a33', surface: '#2a25a0', primary: '#ffc53d', secondary: '#ff5c7a', highlight: '#fff7e8' },
  { background: '#16042b', surface: '#51139c', primary: '#b45cff', secondary: '#b6f53c', highlight: '#ffe3ff' },
];

export const paletteSettings = z.strictObject({
  choices: z.array(palette).min(1).max(16).default(NEON).describe('Each section label takes one, and keeps it.'),
  fromCover: z.boolean().default(false).describe('Make the palettes from the cover art, where there is any.'),
});
