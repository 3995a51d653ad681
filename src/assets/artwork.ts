import type { Size } from '../maths/pinhole.js';
import type { Preset } from '../show/preset.js';
import type { Assets, SafeArea } from '../show/show.js';
import type { Loading } from './loading.js';

export interface Song {
  /** The audio file on this machine. */
  path: string;
  /** A safe file stem, and the title of last resort. */
  name: string;
  /** From the page that a link led to. */
  title?: string;
  artist?: string;
  coverPath?: string;
}

/** Everything that is drawn from the song's tags, fonts, lyrics and pictures, made for one frame size. */
export async function loadArtwork(
  _song: Song,
  _preset: Preset,
  _layout: Size & { safeArea: SafeArea },
  _loading: Loading,
): Promise<Pick<Assets, 'text' | 'background' | 'coverPalettes'>> {
  return {};
}
