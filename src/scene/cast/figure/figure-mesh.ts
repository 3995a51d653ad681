import { SIDES } from '../../../dance/body/kinematics.js';
import type { HeadDesign } from '../../../show/settings/cast.js';
import { sleeve, torso, trouserLeg } from './clothes.js';
import { glove } from './gloves.js';
import { helmet, VISOR } from './helmet.js';
import { SWATCHES } from './outfit.js';
import { sneaker } from './sneakers.js';
import { type Surface, tessellate } from './surface.js';

/** Part of the built-in dancer in the bind pose, as flat arrays with three or four numbers to a vertex. */
export interface FigureMesh {
  positions: Float32Array;
  normals: Float32Array;
  /** Two indices into FIGURE_BONES, the second one's weight, and an index into SWATCHES. */
  skins: Float32Array;
  /** One to a vertex: what its swatch's colour is multiplied by. */
  shades: Float32Array;
  indices: Uint16Array;
}

export type FigurePart = 'body' | 'visor' | 'legs';

/** Beyond this tolerance, laces and single fingers are about a pixel wide, and are left out. */
const DISTANT_METRES = 0.0035;

/** What is usually nearer comes first, so that what it hides is never shaded. */
function surfacesOf(part: FigurePart, head: HeadDesign, distant: boolean): Surface[] {
  if (part === 'visor') return [VISOR];
  const legs = SIDES.flatMap((side) => [...sneaker(side, distant), trouserLeg(side, distant)]);
  if (part === 'legs') return legs;
  const arms = SIDES.flatMap((side) => [...glove(side, distant), sleeve(side, distant)]);
  return [...arms, ...helmet(head), ...torso(distant), ...legs];
}

/** `body` is all but the visor. The mesh strays about `toleranceMetres` from the true shape. */
export function figureMesh(part: FigurePart, head: HeadDesign, toleranceMetres: number): FigureMesh {
  const { vertices, indices } = tessellate(surfacesOf(part, head, toleranceMetres > DISTANT_METRES), toleranceMetres);
  return {
    positions: new Float32Array(vertices.flatMap(({ position }) => position.toArray())),
    normals: new Float32Array(vertices.flatMap(({ normal }) => normal.toArray())),
    skins: new Float32Array(vertices.flatMap(({ skin, swatch }) => [...skin, SWATCHES.indexOf(swatch)])),
    shades: new Float32Array(vertices.map(({ shade }) => shade)),
    indices: new Uint16Array(indices),
  };
}
