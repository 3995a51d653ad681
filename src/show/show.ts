import type { Size } from '../maths/pinhole.js';
import type { Score } from '../score/score.js';
import type { Bitmap } from './models/bitmap.js';
import type { CharacterModel } from './models/character-model.js';
import type { PropModel } from './models/prop-model.js';
import type { TextArt } from './models/text-art.js';
import type { Preset } from './preset.js';
import type { Palette } from './settings/palette.js';
import type { StageKind } from './settings/stage.js';

/** The margins that a platform's own buttons and captions cover, as shares of the picture's height or width. */
export interface SafeArea {
  top: number;
  right: number;
  bottom: number;
  left: number;
}

export interface Span {
  start: number;
  end: number;
}

/** The user's files, decoded. */
export interface Assets {
  characters: CharacterModel[];
  prop?: PropModel;
  text?: TextArt;
  background?: Bitmap;
  coverPalettes?: Palette[];
}

/** All that a frame depends on, besides its time. Plain data: it travels to other processes and to the browser. */
export interface Show extends Size {
  score: Score;
  preset: Preset;
  seed: number;
  assets: Assets;
  safeArea: SafeArea;
  /** No set is drawn, and the picture has an alpha channel. */
  transparent: boolean;
  /** This stretch is one shot whose end runs into its start. */
  loop?: Span;
}

/** The set of a show. A transparent show has none, and a background of the user's own takes its place. */
export function stageKindOf({ preset, assets, transparent }: Show): StageKind | undefined {
  if (transparent) return undefined;
  return assets.background || preset.stage.background.color ? 'plain' : preset.stage.kind;
}
