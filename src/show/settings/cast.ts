import { z } from 'zod';
import { filePath } from '../../maths/fields.js';

export const castSettings = z.strictObject({
  visible: z.boolean().default(true).describe('Show the dancers.'),
  characters: z
    .array(z.strictObject({ file: filePath }))
    .max(8)
    .default([]),
});

export type CastSettings = z.output<typeof castSettings>;
