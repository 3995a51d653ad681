import { z } from 'zod';
import { filePath, point } from '../../maths/fields.js';

export const propSettings = z.strictObject({
  appears: z
    .enum(['never', 'guest', 'always'])
    .default('guest')
    .describe('A guest floats in beside the dancer in breaks; otherwise it stays at `position`.'),
  position: point.default([0, 1.3, 0]).describe('Its centre, in metres, when it is always there.'),
  size: z.number().min(0.01).max(100).default(1.6).describe('Its longest side, in metres.'),
  meshFile: filePath.optional(),
});

export type PropSettings = z.output<typeof propSettings>;
