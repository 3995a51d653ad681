import { Group, type Mesh } from 'three';
import { createFlatMesh, strip } from '../confetti/flat-mesh.js';
import { createNozzles } from '../confetti/nozzles.js';
import { createShell } from '../confetti/shell.js';
import { FOOT_SHARE, fillsPicture } from '../confetti/source.js';
import { LAYER, type Part, type SceneContext } from '../part.js';

/** The front of the stage, behind which the pieces fall. Corners are (x, y, 1 on the lit lip). */
function createApron(context: SceneContext, renderOrder: number): Mesh {
  const { width, height } = context.show;
  const halfWidth = width / 2 / Math.min(width, height);
  const band = (top: number, bottom: number, lip: number): number[] =>
    strip(8, (along, edge) => [halfWidth * (2.02 * along - 1.01), edge ? bottom : top, lip]);
  const glsl = /* glsl */ `
    vec2 place(out vec3 color) {
      float lit = (0.35 + 0.65 * uLight) / (1.0 + 3.0 * position.x * position.x);
      vec3 face = mix(0.6 * uBackground, uSurface, 0.7 * lit * step(-0.03, position.y));
      color = mix(face, mix(uSurface, uPrimary, 0.25 + 0.75 * lit), position.z);
      return position.xy;
    }`;
  const corners = [...band(0.002, -0.006, 1), ...band(-0.006, -FOOT_SHARE - 0.01, 0)];
  return createFlatMesh(context, renderOrder, { corners, glsl });
}

/** A band shell, with a horn for each jet where the dancing fountain plays in it. */
export function createFountainStage(context: SceneContext): Part {
  const { mode, fountain } = context.show.preset.confetti;
  const playing = mode === 'fountain' && fountain.jets === 'dancing' && fillsPicture(context);
  const parts = [createShell(context), ...(playing ? [createNozzles(context)] : [])];
  const apron = createApron(context, playing ? LAYER.confetti + 2 : LAYER.scenery + 1);
  return {
    object: new Group().add(apron, ...parts.map(({ object }) => object)),
    update(moment) {
      for (const part of parts) part.update(moment);
    },
  };
}
