import { BufferAttribute, BufferGeometry, type Mesh, Vector3, Vector4 } from 'three';
import { JOINT, JOINT_NAMES } from '../../../dance/skeleton.js';
import { clamp } from '../../../maths/scalar.js';
import { paintColor } from '../../lighting.js';
import type { MaterialRecipe } from '../../material.js';
import { LAYER, type SceneContext } from '../../part.js';
import { castMesh, type Performer, type Wardrobe } from '../performer.js';
import { reflectionRecipe } from '../reflection.js';
import { createSkinning } from '../skinning.js';
import { FIGURE_BONES, placeFigure } from './bones.js';
import { createFace } from './face.js';
import { type FigureMesh, type FigurePart, figureBalls, figureMesh } from './figure-mesh.js';
import { FINISHES, outfitOf, SWATCHES } from './outfit.js';
import { FIGURE_SHADERS } from './shaders.js';

/** How far an outline may stray at the size of a full shot. A change of detail moves it by less, which dancing hides. */
const TOLERANCE_PIXELS = { lead: 0.9, backing: 1.7, reflection: 8 };
const FULL_SHOT_PIXELS_PER_METRE = 400;
const [FINEST_METRES, COARSEST_METRES] = [2 ** -11, 2 ** -5];

/** In steps of half an octave. It shrinks a little more slowly than pixels do: on a large curve, facets are long and flat. */
function toleranceOf(pixels: number, pixelsPerMetre: number): number {
  const metres = (pixels / FULL_SHOT_PIXELS_PER_METRE) * (FULL_SHOT_PIXELS_PER_METRE / pixelsPerMetre) ** 0.85;
  return clamp(2 ** (Math.round(2 * Math.log2(metres)) / 2), FINEST_METRES, COARSEST_METRES);
}

function geometryOf({ positions, normals, skins, shades, indices }: FigureMesh): BufferGeometry {
  return new BufferGeometry()
    .setAttribute('position', new BufferAttribute(positions, 3))
    .setAttribute('normal', new BufferAttribute(normals, 3))
    .setAttribute('skin', new BufferAttribute(skins, 4))
    .setAttribute('shade', new BufferAttribute(shades, 1))
    .setIndex(new BufferAttribute(indices, 1));
}

/** The built-in dancer. */
export function createFigure(context: SceneContext, wardrobe: Wardrobe, dancer: number): Performer {
  const outfit = outfitOf(context.show.preset.cast, dancer);
  const skinning = createSkinning(context, FIGURE_BONES);
  const face = createFace(outfit.face, dancer);
  const swatches = SWATCHES.map(() => new Vector4());
  const [color, glow, visor] = [new Vector3(), new Vector3(), new Vector3()];
  const rank = dancer === 0 ? 'lead' : 'backing';
  const meshOf = (
    shader: keyof typeof FIGURE_SHADERS,
    layer: number,
    boneCount: number,
    more: Partial<MaterialRecipe> = {},
  ): Mesh => {
    const { glsl, uniforms } = skinning.shaderFor(boneCount);
    const { vertex, fragment } = FIGURE_SHADERS[shader];
    const all = { ...uniforms, uSwatches: { value: swatches }, ...more.uniforms };
    return castMesh(context, layer, { ...more, vertex: glsl + vertex, fragment, uniforms: all });
  };
  const meshes = {
    body: meshOf(rank, LAYER.solid, FIGURE_BONES.length),
    // After every body, so that GL changes its program once and not for each dancer.
    visor: meshOf('visor', LAYER.solid + 1, JOINT.head + 1, {
      uniforms: { ...face.uniforms, uGlow: { value: glow }, uVisor: { value: visor } },
    }),
    legs: meshOf('legs', LAYER.reflection, JOINT_NAMES.length, reflectionRecipe(context)),
  };
  const wear = (part: FigurePart, pixelsPerMetre: number): void => {
    const tolerance = toleranceOf(TOLERANCE_PIXELS[part === 'legs' ? 'reflection' : rank], pixelsPerMetre);
    // Details never come or go with size, which would show.
    const plain = rank === 'backing' || part === 'legs';
    const key = `${part} ${outfit.head} ${tolerance} ${plain}`;
    meshes[part].geometry = wardrobe.geometry(key, () => geometryOf(figureMesh(part, outfit.head, tolerance, plain)));
  };
  return {
    solids: [meshes.body, meshes.visor],
    reflection: meshes.legs,
    footprint: { length: 0.34, ahead: 0.075, ankleHeight: 0.1 },
    balls: figureBalls(outfit.head),
    placed: skinning.placed,
    place: (pose) => placeFigure(pose, skinning.placed),
    dress(moment, pixelsPerMetre) {
      skinning.update(moment);
      SWATCHES.forEach((swatch, index) => {
        paintColor(outfit[swatch], moment, color);
        if (swatch === 'lights') glow.copy(color);
        if (swatch === 'visor') visor.copy(color);
        if (swatch === 'lights') color.multiplyScalar(0.8 + 0.35 * moment.music.pulse);
        swatches[index].set(color.x, color.y, color.z, FINISHES[swatch]);
      });
      face.update(moment.music, moment.seconds, pixelsPerMetre);
      wear('body', pixelsPerMetre);
      wear('visor', pixelsPerMetre);
      wear('legs', pixelsPerMetre);
    },
  };
}
