import { z } from 'zod';
import { filePath, paint } from '../../maths/fields.js';

export const MAX_CREDIT_LENGTH = 500;

const credit = z.string().max(MAX_CREDIT_LENGTH);
const shown = z.boolean().default(true);

export const textSettings = z.strictObject({
  visible: shown.describe('Off removes all text, the cover and the logo.'),
  title: credit.optional().describe('In place of the title from the tags or the file name. Empty for none.'),
  artist: credit.optional().describe('In place of the artist from the tags. Empty for none.'),
  closingLine: credit.default('').describe('One more line on the closing card, such as "Out now".'),
  titleCard: shown.describe('Show the title card over the first shot.'),
  nowPlaying: shown.describe('Show the title and artist in a corner between the two cards.'),
  closingCard: shown.describe('Show the closing card in the last seconds.'),
  cover: shown.describe('Show the cover art, where there is any.'),
  coverFile: filePath.optional().describe('A JPEG, PNG or WebP picture in place of the cover art that is found.'),
  lyrics: shown.describe('Show timed lyrics, where there are any.'),
  lyricsFile: filePath.optional().describe('An LRC, SRT or WebVTT file in place of the lyrics that are found.'),
  lyricsScale: z.number().min(0.5).max(2).default(1).describe('The size of the lyrics, against the usual.'),
  fontFile: filePath.optional().describe('A TTF, OTF, TTC or WOFF font, tried before the bundled one.'),
  color: paint.optional().describe('The title on the cards. Otherwise white, or black on a light background.'),
  accent: paint.default('primary').describe('The artist and the sung words; lightened or darkened until legible.'),
  logoFile: filePath.optional().describe('A JPEG, PNG or WebP picture that stays in a corner throughout.'),
  logoCorner: z
    .enum(['top-left', 'top-right', 'bottom-left', 'bottom-right'])
    .default('top-right')
    .describe("The logo's corner."),
  logoSize: z
    .number()
    .min(0.02)
    .max(0.3)
    .default(0.1)
    .describe("The side of a square logo, as a share of the picture's shorter side."),
  logoOpacity: z.number().min(0).max(1).default(0.9).describe('From 0, unseen, to 1, solid.'),
});

export type TextSettings = z.output<typeof textSettings>;
