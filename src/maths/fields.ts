import { z } from 'zod';

/** Building blocks for the fields of a preset. */

export const hexColor = z.string().regex(/^#[0-9a-fA-F]{6}$/, 'expected a colour such as "#ff3d81"');

export const PALETTE_ROLES = ['background', 'surface', 'primary', 'secondary', 'highlight'] as const;
export type PaletteRole = (typeof PALETTE_ROLES)[number];

/** A fixed colour, or the name of one in the current palette. */
export const paint = z.union([hexColor, z.enum(PALETTE_ROLES)], {
  error: `expected a colour such as "#ff3d81", or one of ${PALETTE_ROLES.join(', ')}`,
});
export type Paint = z.output<typeof paint>;

const coordinate = z.number().min(-10_000).max(10_000);
export const point = z.tuple([coordinate, coordinate, coordinate]);

/** A path. Name the field `file` or `somethingFile`: such fields are read relative to the preset that sets them. */
export const filePath = z.string().min(1).max(4096);
