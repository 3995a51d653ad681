import { BufferAttribute, BufferGeometry, DataTexture, DoubleSide, FloatType, Mesh, RGBAFormat, Vector3 } from 'three';
import { PIECES_PER_ROW } from '../../confetti/flock.js';
import { FOIL_COLOR, PIECE_LENGTH, STYLES_PER_SHAPE } from '../../confetti/pieces.js';
import { SHAPES } from '../../confetti/settings.js';
import { paintColor } from '../lighting.js';
import { LAYER, type Part, type SceneContext } from '../part.js';
import { FRAGMENT, SHAPE_EXTENTS, VERTEX } from './shaders.js';
import { flockOf } from './source.js';

/** More than these are all over the picture. */
const SCATTERED_COUNT = 2000;
const REACHES = SHAPES.map((shape) => Math.hypot(...SHAPE_EXTENTS[shape]));
const QUAD = [0, 1, 2, 2, 1, 3];

function quads(count: number): BufferGeometry {
  const indices = new Uint32Array(count * QUAD.length);
  for (let at = 0; at < indices.length; at++) indices[at] = 4 * Math.floor(at / QUAD.length) + QUAD[at % QUAD.length];
  return new BufferGeometry().setIndex(new BufferAttribute(indices, 1));
}

function textureOf(pieces: Float32Array): DataTexture {
  const rowLength = PIECES_PER_ROW * PIECE_LENGTH;
  return new DataTexture(pieces, rowLength / 4, pieces.length / rowLength, RGBAFormat, FloatType);
}

/** Draws the live pieces, and only those, in one call. */
export function createConfetti(context: SceneContext): Part {
  const { cast, confetti } = context.show.preset;
  const { colors, foilColor } = confetti;
  const flock = flockOf(context);
  const uPieces = { value: textureOf(flock.pieces) };
  const uColors = { value: Array.from({ length: FOIL_COLOR + 1 }, () => new Vector3()) };
  const material = context.material({
    vertex: VERTEX,
    fragment: FRAGMENT,
    uniforms: { uPieces, uColors },
    blend: 'overlay',
    // The depth test is a good part of the cost, and an empty stage has nothing to hide behind.
    depth: context.floorGloss !== undefined || cast.visible || context.plan.visits.length > 0 ? 'test' : 'none',
    side: DoubleSide,
  });
  const object = new Mesh(quads(flock.pieces.length / PIECE_LENGTH), material);
  object.renderOrder = LAYER.confetti;
  return {
    object,
    cover(coverage) {
      if (flock.count > SCATTERED_COUNT) return coverage.addAll();
      const { pieces } = flock;
      for (let at = 0; at < flock.count * PIECE_LENGTH; at += PIECE_LENGTH) {
        coverage.addBall(
          [pieces[at], pieces[at + 1], pieces[at + 2]],
          REACHES[Math.floor(pieces[at + 6] / STYLES_PER_SHAPE)] * pieces[at + 3],
        );
      }
    },
    update(moment) {
      flock.moveTo(moment.seconds);
      object.visible = flock.count > 0;
      if (!object.visible) return;
      if (uPieces.value.image.data !== flock.pieces) {
        uPieces.value.dispose();
        object.geometry.dispose();
        uPieces.value = textureOf(flock.pieces);
        object.geometry = quads(flock.pieces.length / PIECE_LENGTH);
      }
      uPieces.value.needsUpdate = true;
      object.geometry.setDrawRange(0, flock.count * QUAD.length);
      for (const [index, color] of colors.entries()) paintColor(color, moment, uColors.value[index]);
      paintColor(foilColor, moment, uColors.value[FOIL_COLOR]);
    },
  };
}
