import {
  CustomBlending,
  type IUniform,
  NoBlending,
  OneFactor,
  OneMinusSrcAlphaFactor,
  ShaderMaterial,
  type Side,
  ZeroFactor,
} from 'three';
import { LIGHTING_GLSL, type Lighting } from './lighting.js';

export interface MaterialRecipe {
  /** GLSL in three's ShaderMaterial dialect. Both stages also see LIGHTING_GLSL. */
  vertex: string;
  /** Writes `gl_FragColor` as it is to be displayed, premultiplied by alpha. */
  fragment: string;
  uniforms?: Record<string, IUniform>;
  /**
   * `none` must write alpha 1. `over` covers by alpha, and adds light where alpha is 0.
   * `overlay` is `over` for things that are already crisp, such as text: edge smoothing and glow leave them alone.
   */
  blend?: 'none' | 'over' | 'overlay';
  /** `write` also tests. */
  depth?: 'none' | 'test' | 'write';
  side?: Side;
}

export type MaterialMaker = (recipe: MaterialRecipe) => ShaderMaterial;

export function createMaterialMaker(lighting: Lighting, transparentPicture: boolean): MaterialMaker {
  return ({ vertex, fragment, uniforms, blend = 'none', depth = 'write', side }) =>
    new ShaderMaterial({
      vertexShader: LIGHTING_GLSL + vertex,
      fragmentShader: LIGHTING_GLSL + fragment,
      uniforms: { ...lighting.uniforms, ...uniforms },
      depthTest: depth !== 'none',
      depthWrite: depth === 'write',
      ...(side === undefined ? {} : { side }),
      blending: blend === 'none' ? NoBlending : CustomBlending,
      blendSrc: OneFactor,
      blendDst: OneMinusSrcAlphaFactor,
      // An opaque picture has no use for alpha, so it tells finishing how each pixel came to be.
      blendSrcAlpha: blend === 'overlay' && !transparentPicture ? ZeroFactor : OneFactor,
      blendDstAlpha: OneMinusSrcAlphaFactor,
    });
}
