import { MeshoptSimplifier } from 'meshoptimizer';
import { InputError } from '../../errors.js';
import { clamp } from '../../maths/scalar.js';
import type { Bitmap } from '../../show/models/bitmap.js';
import type { PropModel, PropSurface } from '../../show/models/prop-model.js';
import type { PropSettings } from '../../show/settings/prop.js';
import { place } from './placing.js';
import { simplify } from './simplify.js';
import {
  COLOR,
  checkTriangleCount,
  createWelder,
  NORMAL,
  type Patch,
  type Soup,
  STRIDE,
  TEXTURE,
  UV,
  vertexOf,
} from './soup.js';
import { subdivide } from './subdivide.js';
import { makeSolid, withNormals } from './surface.js';

/** A mesh with more triangles is simplified: on a CPU each one costs about as much as a hundred pixels. */
const DRAWN_TRIANGLES = 10_000;
const EXTRA_TRIANGLES = 6000;
/** As a share of the longest side. */
const LONGEST_EDGE = 0.05;
const MAX_TEXTURES = 64;
const BLANK = new Float32Array(STRIDE).fill(1, COLOR, COLOR + 3);

type Loader = NonNullable<Patch['loadTexture']>;

function gather(patches: Patch[], loaders: Loader[], keep: { normals: boolean; paint: boolean }, source: string): Soup {
  const [welder, vertex] = [createWelder(), new Float32Array(STRIDE)];
  for (const { triangles, read, loadTexture } of patches) {
    const texture = loadTexture ? loaders.indexOf(loadTexture) + 1 : 0;
    for (let corner = 0; corner < triangles * 3; corner++) {
      vertex.set(BLANK);
      read(corner, vertex);
      vertex[TEXTURE] = texture;
      if (!Number.isFinite(vertex[0] + vertex[1] + vertex[2]))
        throw new InputError(`${source} is damaged: a point is missing, or is not a number. Export it again.`);
      if (!keep.normals) vertex.fill(0, NORMAL, COLOR);
      if (!keep.paint) vertex.fill(0, COLOR);
      for (let field = NORMAL; field < STRIDE; field++) if (!Number.isFinite(vertex[field])) vertex[field] = 0;
      welder.add(vertex);
    }
  }
  return welder.finish();
}

/** One grey all over is what exporters give a mesh that nobody painted. */
function isPainted({ vertices }: Soup): boolean {
  for (let at = 0; at < vertices.length; at += STRIDE)
    for (let channel = 0; channel < 3; channel++)
      if (vertices[at + TEXTURE] > 0 || Math.abs(vertices[at + COLOR + channel] - vertices[COLOR]) > 0.04) return true;
  return false;
}

function surfaceOf(whole: Soup, texture: number, bitmap: Bitmap | undefined, chrome: boolean): PropSurface {
  const welder = createWelder();
  whole.indices.forEach((index, corner) => {
    if (vertexOf(whole, whole.indices[corner - (corner % 3)])[TEXTURE] === texture) welder.add(vertexOf(whole, index));
  });
  const { vertices, indices } = welder.finish();
  const field = (start: number, end: number): Float32Array =>
    vertices.filter((_, at) => at % STRIDE >= start && at % STRIDE < end);
  return {
    positions: field(0, NORMAL),
    normals: field(NORMAL, COLOR),
    colors: field(COLOR, UV).map((value) => (chrome ? 1 : clamp(value))),
    indices,
    ...(bitmap && { texture: { bitmap, uvs: field(UV, TEXTURE) } }),
  };
}

/** Makes a file's triangles ready to be deformed and drawn. `usualUp` is the up axis of the file's format. */
export async function prepareMesh(
  given: Patch[],
  { meshUp, material: { finish } }: PropSettings,
  usualUp: PropSettings['meshUp'],
  source: string,
): Promise<PropModel> {
  const patches = given.filter(({ triangles }) => triangles > 0);
  const count = patches.reduce((sum, { triangles }) => sum + triangles, 0);
  if (count === 0)
    throw new InputError(`${source} has no faces. Convert curves, text and points to a mesh, and export it again.`);
  checkTriangleCount(count, source);
  const loaders = finish === 'chrome' ? [] : [...new Set(patches.flatMap(({ loadTexture }) => loadTexture ?? []))];
  if (loaders.length > MAX_TEXTURES)
    throw new InputError(
      `${source} has over ${MAX_TEXTURES} textures. Join some, or set prop.material.finish to chrome.`,
    );
  const bitmaps: (Bitmap | undefined)[] = [undefined];
  for (const load of loaders) bitmaps.push(await load());
  await MeshoptSimplifier.ready;
  const huge = count > DRAWN_TRIANGLES;
  // A file's normals would split the surface at every hard edge, where it then could not be simplified.
  const read = gather(patches, loaders, { normals: !huge, paint: finish !== 'chrome' }, source);
  const chrome = finish !== 'own' && !isPainted(read);
  const extent = place(read, meshUp, usualUp, source);
  const light = huge ? simplify(read, DRAWN_TRIANGLES) : read;
  const solid = makeSolid(light);
  const whole = subdivide(withNormals(light), LONGEST_EDGE, EXTRA_TRIANGLES);
  const surfaces = bitmaps
    .map((bitmap, texture) => surfaceOf(whole, texture, bitmap, chrome))
    .filter(({ indices }) => indices.length > 0);
  if (surfaces.length === 0)
    throw new InputError(`${source} has only faces too small to see. Export just the object itself.`);
  return { surfaces, extent, solid };
}
