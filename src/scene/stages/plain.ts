import { Vector3 } from 'three';
import { paintColor } from '../lighting.js';
import type { MaterialRecipe } from '../material.js';
import { LAYER, type Part, type SceneContext } from '../part.js';
import { createScreenMesh } from '../screen.js';
import { bitmapTexture } from '../texture.js';

/** No set: one colour, or the user's picture, which arrives already cropped to the frame. */
export function createPlainStage(context: SceneContext): Part {
  const { assets, preset } = context.show;
  const color = new Vector3();
  const recipe: Omit<MaterialRecipe, 'vertex'> = assets.background
    ? {
        uniforms: { uColor: { value: color }, uImage: { value: bitmapTexture(assets.background, 'exact') } },
        fragment: /* glsl */ `
          uniform sampler2D uImage;
          uniform vec3 uColor;
          void main() {
            vec4 image = texture2D(uImage, vScreen);
            gl_FragColor = vec4(mix(uColor, image.rgb, image.a), 1.0);
          }`,
      }
    : {
        uniforms: { uColor: { value: color } },
        fragment: 'uniform vec3 uColor; void main() { gl_FragColor = vec4(uColor, 1.0); }',
      };
  return {
    object: createScreenMesh(context, LAYER.backdrop, recipe),
    update: (moment) => paintColor(preset.stage.background.color ?? 'background', moment, color),
  };
}
