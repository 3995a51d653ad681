import { z } from 'zod';

export const deformerSettings = z.strictObject({});

export type DeformerSettings = z.output<typeof deformerSettings>;
