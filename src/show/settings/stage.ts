import { z } from 'zod';
import { filePath, hexColor } from '../../maths/fields.js';
import { materialSettings } from './material.js';

const STAGE_KINDS = ['club', 'disco', 'rooftop', 'rock', 'studio', 'room', 'lofi', 'fountain', 'plain'] as const;
export type StageKind = (typeof STAGE_KINDS)[number];

export const stageSettings = z.strictObject({
  kind: z.enum(STAGE_KINDS).default('club').describe('The set. `plain` is only the background.'),
  background: z
    .strictObject({
      color: hexColor.optional().describe('One flat colour in place of the set, for keying.'),
      imageFile: filePath.optional().describe('A JPEG, PNG or WebP picture in place of the set; it fills the frame.'),
    })
    .prefault({}),
  glow: z.number().min(0).max(2).default(1).describe('How far bright things bleed into their surroundings.'),
  furniture: materialSettings.prefault({}).describe('The material of the sets `room` and `lofi`.'),
});
