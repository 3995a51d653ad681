import { z } from 'zod';
import { LIBRARY_NAMES } from './moves/library.js';
import { moveFormat, STYLES } from './moves/move-format.js';

const MOST_MOVES = 200;

const moveName = z
  .string()
  .regex(/^[\p{L}\p{N}][\p{L}\p{N} _-]{0,39}$/u, 'Use up to 40 letters, digits, spaces, - or _');

export const danceSettings = z
  .strictObject({
    engine: z
      .enum(['choreographed', 'classic'])
      .default('choreographed')
      .describe('Named moves that land on the beat, or the classic figure thrown about by the bass'),
    styles: z
      .array(z.enum(STYLES))
      .max(STYLES.length)
      .default([])
      .describe('Dance only in these styles; none lets the music choose'),
    moves: z.array(moveName).max(MOST_MOVES).default([]).describe('Dance only these moves; none lets the music choose'),
    customMoves: z
      .record(moveName, moveFormat)
      .refine((moves) => Object.keys(moves).length <= MOST_MOVES, `Define at most ${MOST_MOVES} moves`)
      .default({})
      .describe("Moves of your own, by name. One with a library move's name replaces it"),
    crew: z
      .strictObject({
        size: z.int().min(1).max(8).default(1).describe('How many dancers, with the lead'),
        formation: z
          .enum(['auto', 'wedge', 'line', 'rows'])
          .default('auto')
          .describe('Where the crew stands; auto changes it with the section'),
        pattern: z
          .enum(['auto', 'unison', 'mirrored', 'canon'])
          .default('auto')
          .describe('How the crew follows the lead; auto changes it with the section'),
      })
      .prefault({})
      .describe('The backing dancers'),
  })
  .superRefine(({ moves, customMoves }, context) => {
    const known = new Set([...LIBRARY_NAMES, ...Object.keys(customMoves)]);
    moves.forEach((name, index) => {
      if (known.has(name)) return;
      const message = `there is no move "${name}". The moves are ${[...known].sort().join(', ')}`;
      context.addIssue({ code: 'custom', path: ['moves', index], message });
    });
  });

export type DanceSettings = z.output<typeof danceSettings>;
