import { Group } from 'three';
import { hexToTriple } from '../../maths/color.js';
import type { Triple } from '../../maths/pinhole.js';
import { lerp } from '../../maths/scalar.js';
import type { Bitmap } from '../../show/models/bitmap.js';
import type { Part, SceneContext } from '../part.js';

/** Marks pixels whose own edges need no smoothing. */
const SMOOTH_ALPHA = 254;

function paintOver(color: Triple, image: Bitmap | undefined, { width, height, data }: Bitmap): void {
  for (let y = 0; y < height; y++) {
    for (let at = y * width * 4, from = (height - 1 - y) * width * 4; at < (y + 1) * width * 4; at += 4, from += 4) {
      for (let channel = 0; channel < 3; channel++) {
        const level = 255 * color[channel];
        data[at + channel] =
          0.5 + (image ? lerp(level, image.data[from + channel], image.data[from + 3] / 255) : level);
      }
      data[at + 3] = SMOOTH_ALPHA;
    }
  }
}

/** No set: one colour, and over it the user's picture, which arrives already cropped to the frame. */
export function createPlainStage({ show: { assets, preset, width, height }, pixels }: SceneContext): Part {
  const kept = { width, height, data: new Uint8Array(width * height * 4) };
  const { color: fixed } = preset.stage.background;
  let painted = '';
  return {
    object: new Group(),
    paints: 'smooth',
    cover() {},
    update({ palette }) {
      const color = fixed ? hexToTriple(fixed) : palette.background;
      if (painted !== color.join()) paintOver(color, assets.background, kept);
      painted = color.join();
      pixels.picture.data.set(kept.data);
    },
  };
}
