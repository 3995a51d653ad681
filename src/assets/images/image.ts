import { createCanvas, type Image, loadImage } from '@napi-rs/canvas';
import { imageMeta } from 'image-meta';
import { InputError } from '../../errors.js';
import type { Size } from '../../maths/pinhole.js';
import type { Bitmap } from '../../show/models/bitmap.js';
import { readUserFile } from '../../system/user-file.js';

const MAX_MEGABYTES = 128;
const MAX_MEGAPIXELS = 120;
const TYPES = ['jpg', 'png', 'webp'];

function headerOf(bytes: Uint8Array): Size | undefined {
  try {
    const header = imageMeta(bytes);
    return TYPES.includes(header.type ?? '') ? header : undefined;
  } catch {
    return undefined;
  }
}

/** Decodes a JPEG, PNG or WebP, turned as its EXIF says. `source` starts a message, such as "The logo a.png". */
export async function openImage(bytes: Uint8Array, source: string): Promise<Image> {
  const header = headerOf(bytes);
  if (!header) throw new InputError(`${source} is not a JPEG, PNG or WebP picture. Save it as one of those.`);
  const { width, height } = header;
  if (width * height > MAX_MEGAPIXELS * 1e6) {
    throw new InputError(`${source} is ${width}x${height}, over the limit of ${MAX_MEGAPIXELS} megapixels. Shrink it.`);
  }
  return loadImage(bytes).catch((cause: unknown) => {
    throw new InputError(`${source} is a damaged picture. Save or download it again.`, { cause });
  });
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
