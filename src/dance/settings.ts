import { z } from 'zod';

export const danceSettings = z.strictObject({
  engine: z.enum(['choreographed', 'classic']).default('choreographed'),
  crew: z.strictObject({ size: z.int().min(1).max(8).default(1) }).prefault({}),
});

export type DanceSettings = z.output<typeof danceSettings>;
