import { z } from 'zod';
import { filePath } from '../../maths/fields.js';

export const textSettings = z.strictObject({
  visible: z.boolean().default(true).describe('Off removes all text, the cover and the logo.'),
  title: z.string().optional(),
  artist: z.string().optional(),
  coverFile: filePath.optional(),
  lyricsFile: filePath.optional(),
  fontFile: filePath.optional(),
});

export type TextSettings = z.output<typeof textSettings>;
