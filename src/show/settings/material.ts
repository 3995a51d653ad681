import { z } from 'zod';

const term = z.number().min(0).max(3).default(1);

/** The fields of a material. Each term scales the set's own light, so 1 is as designed. */
export const materialFields = {
  ambient: term.describe('The light that reaches it from everywhere.'),
  diffuse: term.describe('The light that depends on which way it faces.'),
  specular: term.describe('Its highlights and reflections.'),
  shading: z.enum(['smooth', 'flat']).default('smooth').describe('Flat shows every triangle as a facet.'),
};

export const materialSettings = z.strictObject(materialFields);
export type MaterialSettings = z.output<typeof materialSettings>;
