import { z } from 'zod';
import { filePath, paint, point } from '../../maths/fields.js';
import { materialFields } from './material.js';

export const propSettings = z.strictObject({
  appears: z
    .enum(['never', 'guest', 'always'])
    .default('guest')
    .describe('A guest floats in beside the dancer in breaks; otherwise it stays at `position`.'),
  position: point.default([0, 1.3, 0]).describe('Its centre, in metres, when it is always there.'),
  size: z.number().min(0.01).max(100).default(1.6).describe('Its longest side, in metres.'),
  meshFile: filePath.optional().describe("A glTF, GLB, OBJ or STL file that takes the fish's place."),
  meshUp: z
    .enum(['auto', 'x', 'y', 'z', '-x', '-y', '-z'])
    .default('auto')
    .describe("The file's axis that points up. Auto is z for STL and y for the rest, and stands a flat logo up."),
  material: z
    .strictObject({
      finish: z
        .enum(['auto', 'chrome', 'own'])
        .default('auto')
        .describe('For your mesh. Auto keeps its own colours and textures if it has any, and is otherwise chrome.'),
      color: paint.default('#ffffff').describe('Tints it: "#ffd27a" turns chrome to gold.'),
      ...materialFields,
    })
    .prefault({}),
});

export type PropSettings = z.output<typeof propSettings>;
