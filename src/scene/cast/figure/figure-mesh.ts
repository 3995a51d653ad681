import { SIDES } from '../../../dance/body/kinematics.js';
import type { HeadDesign } from '../../../show/settings/cast.js';
import { sleeve, torso, trouserLeg } from './clothes.js';
import { glove } from './gloves.js';
import { helmet, VISOR } from './helmet.js';
import { sneaker } from './sneakers.js';
import { type FigureMesh, type Surface, tessellate } from './surface.js';

export type { FigureMesh };
export type FigurePart = 'body' | 'visor' | 'legs';

/** Beyond this tolerance, laces and single fingers are about a pixel wide, and are left out. */
const DISTANT_METRES = 0.0035;

/** None of this depends on the show, so the next one in the same process finds it ready. */
const kept = new Map<string, unknown>();

function keep<T>(key: string, make: () => T): T {
  if (!kept.has(key)) kept.set(key, make());
  return kept.get(key) as T;
}

/** What is usually nearer comes first, so that what it hides is never shaded. */
function surfacesOf(part: FigurePart, head: HeadDesign, distant: boolean): Surface[] {
  if (part === 'visor') return [VISOR];
  const legs = keep(`legs ${distant}`, () =>
    SIDES.flatMap((side) => [...sneaker(side, distant), trouserLeg(side, distant)]),
  );
  if (part === 'legs') return legs;
  const arms = keep(`arms ${distant}`, () => SIDES.flatMap((side) => [...glove(side, distant), sleeve(side, distant)]));
  return [...arms, ...keep(head, () => helmet(head)), ...keep(`torso ${distant}`, () => torso(distant)), ...legs];
}

/** `body` is all but the visor. The mesh strays about `toleranceMetres` from the true shape. It is shared: do not change it. */
export function figureMesh(part: FigurePart, head: HeadDesign, toleranceMetres: number): FigureMesh {
  return keep(`${part} ${part === 'body' && head} ${toleranceMetres}`, () =>
    tessellate(surfacesOf(part, head, toleranceMetres > DISTANT_METRES), toleranceMetres),
  );
}
