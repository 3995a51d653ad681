import { InputError } from '../../errors.js';
import { clamp, wrap } from '../../maths/scalar.js';
import type { Bitmap } from '../../show/models/bitmap.js';
import { type CharacterMaterial, type CharacterTexture, ROW } from '../../show/models/character-model.js';
import { decodeImage } from '../images/image.js';
import type { BodyPiece } from './body.js';
import { GL_REPEAT } from './rig.js';

const MAX_MATERIALS = 128;
/** A character's pictures are shrunk to share about this many pixels. */
const PIXEL_BUDGET = 3 * 2048 ** 2;
const LONGEST_SIDE = 2048;
/** Blended surfaces are not sorted, so their faintest pixels must not hide what lies behind. */
const BLENDED_CUTOFF = 0.2;

const alphaAtLeast = (values: ArrayLike<number>, first: number, stride: number, least: number): boolean => {
  for (let at = first; at < values.length; at += stride) if (values[at] < least) return false;
  return true;
};

function premultiplied({ width, height, data }: Bitmap): Bitmap {
  return {
    width,
    height,
    data: data.map((value, at) => ((at & 3) === 3 ? value : (value * data[at | 3] + 127) / 255)),
  };
}

/** The fewest materials that can draw the pieces, and which one each piece takes. Colours are in the vertices. */
export async function materialsOf(
  pieces: readonly BodyPiece[],
  source: string,
): Promise<{ materials: CharacterMaterial[]; chosen: number[] }> {
  const names = new Map(
    pieces.flatMap(({ material: { texture } }) => (texture ? [[texture.bytes, texture.name]] : [])),
  );
  const tooMany = (): InputError =>
    new InputError(`${source} has over ${MAX_MATERIALS} textures. Join them into an atlas.`);
  if (names.size > MAX_MATERIALS) throw tooMany();
  const side = Math.min(LONGEST_SIDE, 2 ** Math.round(Math.log2(Math.sqrt(PIXEL_BUDGET / names.size))));
  const pictures = new Map<Uint8Array | undefined, { id: number; bitmap: Bitmap; solid: boolean; faded?: Bitmap }>();
  for (const [bytes, name] of names) {
    const bitmap = await decodeImage(bytes, `${source} has a texture, ${JSON.stringify(name)}, that`, side);
    pictures.set(bytes, { id: pictures.size, bitmap, solid: alphaAtLeast(bitmap.data, 3, 4, 250) });
  }
  const keys: string[] = [];
  const materials: CharacterMaterial[] = [];
  const chosen = pieces.map(({ material, rows }) => {
    const { texture } = material;
    const picture = pictures.get(texture?.bytes);
    const solid = (picture?.solid ?? true) && alphaAtLeast(rows, ROW.color + 3, ROW.size, 0.99);
    const blended = material.blended && !solid;
    const cutoff = solid ? 0 : blended ? BLENDED_CUTOFF : material.cutoff;
    const key = [picture?.id, texture?.wrap, texture?.pixelated, blended, cutoff].join();
    if (keys.includes(key)) return keys.indexOf(key);
    if (picture && cutoff > 0) picture.faded ??= premultiplied(picture.bitmap);
    const bitmap = cutoff > 0 ? picture?.faded : picture?.bitmap;
    materials.push({
      blended,
      cutoff,
      texture: texture && bitmap && { bitmap, wrap: texture.wrap, pixelated: texture.pixelated },
    });
    return keys.push(key) - 1;
  });
  if (materials.length > MAX_MATERIALS * 2) throw tooMany();
  return { materials, chosen };
}

/** Where a texture's pixel at (u, v) starts in its data. */
export function texelAt({ bitmap, wrap: modes }: CharacterTexture, u: number, v: number): number {
  const cell = (value: number, mode: number, count: number): number =>
    Math.min(count - 1, Math.floor((mode === GL_REPEAT ? wrap(value) : clamp(value)) * count));
  return (cell(v, modes[1], bitmap.height) * bitmap.width + cell(u, modes[0], bitmap.width)) * 4;
}
