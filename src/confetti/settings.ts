import { z } from 'zod';

export const confettiSettings = z.strictObject({
  mode: z.enum(['off', 'cues', 'fountain']).default('cues'),
});

export type ConfettiSettings = z.output<typeof confettiSettings>;
