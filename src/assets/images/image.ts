import { createCanvas, type Image, loadImage } from '@napi-rs/canvas';
import { type ImageMeta, imageMeta } from 'image-meta';
import { InputError } from '../../errors.js';
import type { Size } from '../../maths/pinhole.js';
import type { Bitmap } from '../../show/models/bitmap.js';
import { readUserFile } from '../../system/user-file.js';

const MAX_MEGABYTES = 128;
const MAX_MEGAPIXELS = 120;
const TYPES = ['jpg', 'png', 'webp'];

function headerOf(bytes: Uint8Array): ImageMeta | undefined {
  try {
    const header = imageMeta(bytes);
    return TYPES.includes(header.type ?? '') ? header : undefined;
  } catch {
    return undefined;
  }
}

/** The decoder takes a file that is cut short, and leaves the rest of the picture empty. */
function isWhole(bytes: Buffer, { type }: ImageMeta, image: Image): boolean {
  if (type === 'png') return bytes.lastIndexOf('IEND') >= 0;
  if (type === 'webp') return bytes.readUInt32LE(4) + 8 <= bytes.length;
  // A JPEG is opaque. Whichever way it is turned, its last row ends in one of these two corners.
  const pen = createCanvas(2, 1).getContext('2d');
  pen.drawImage(image, 0, 0, 1, 1, 0, 0, 1, 1);
  pen.drawImage(image, image.width - 1, image.height - 1, 1, 1, 1, 0, 1, 1);
  const { data } = pen.getImageData(0, 0, 2, 1);
  return data[3] > 0 && data[7] > 0;
}

/** Decodes a JPEG, PNG or WebP, turned as its EXIF says. `source` starts a message, such as "The logo a.png". */
export async function openImage(bytes: Uint8Array, source: string): Promise<Image> {
  const header = headerOf(bytes);
  if (!header) throw new InputError(`${source} is not a JPEG, PNG or WebP picture. Save it as one of those.`);
  const { width, height } = header;
  if (width * height > MAX_MEGAPIXELS * 1e6) {
    throw new InputError(`${source} is ${width}x${height}, over the limit of ${MAX_MEGAPIXELS} megapixels. Shrink it.`);
  }
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const image = await loadImage(buffer).catch(() => undefined);
  if (image?.width && isWhole(buffer, header, image)) return image;
  throw new InputError(`${source} is damaged or cut short. Save or download it again.`);
}

/** `what` is the file's role in messages, such as "logo". */
export async function openImageFile(path: string, what: string): Promise<Image> {
  return openImage(await readUserFile(path, what, MAX_MEGABYTES), `The ${what} ${path}`);
}

/** The middle of the picture, scaled to cover exactly this size. */
export function cropToCover(image: Image, { width, height }: Size): Bitmap {
  const scale = Math.max(width / image.width, height / image.height);
  const [drawnWidth, drawnHeight] = [image.width * scale, image.height * scale];
  const pen = createCanvas(width, height).getContext('2d');
  pen.imageSmoothingQuality = 'high';
  pen.drawImage(image, (width - drawnWidth) / 2, (height - drawnHeight) / 2, drawnWidth, drawnHeight);
  return { width, height, data: new Uint8Array(pen.getImageData(0, 0, width, height).data.buffer) };
}

export function scaledSize({ width, height }: Size, scale: number): Size {
  return { width: Math.max(1, Math.round(width * scale)), height: Math.max(1, Math.round(height * scale)) };
}

/** A picture's pixels, scaled down if a side is longer than `maxSide`. Wholly transparent pixels come out black. */
export async function decodeImage(bytes: Uint8Array, source: string, maxSide: number): Promise<Bitmap> {
  const image = await openImage(bytes, source);
  return cropToCover(image, scaledSize(image, Math.min(1, maxSide / Math.max(image.width, image.height))));
}
