import { type Sphere, Vector3 } from 'three';
import { SIDES } from '../../../dance/body/kinematics.js';
import type { HeadDesign } from '../../../show/settings/cast.js';
import { ballsRound } from '../bone-balls.js';
import { REFLECTION_DEPTH_METRES } from '../reflection.js';
import { FIGURE_BONES } from './bones.js';
import { sleeve, torso, trouserLeg } from './clothes.js';
import { glove } from './gloves.js';
import { helmet, VISOR } from './helmet.js';
import { sneaker } from './sneakers.js';
import { type FigureMesh, type Surface, tessellate } from './surface.js';

export type { FigureMesh };
export type FigurePart = 'body' | 'visor' | 'legs';

/** Beyond this tolerance, knees and elbows bend on fewer rings. */
const DISTANT_METRES = 0.0035;

/** None of this depends on the show, so the next one in the same process finds it ready. */
const kept = new Map<string, unknown>();

function keep<T>(key: string, make: () => T): T {
  if (!kept.has(key)) kept.set(key, make());
  return kept.get(key) as T;
}

/** As much of a surface as the floor mirrors, on half of its rings. */
function mirrored(surface: Surface): Surface {
  const low = surface.vs.filter((v) => surface.pointAt(0, v, new Vector3()).y < REFLECTION_DEPTH_METRES + 0.01);
  return { ...surface, vs: low.filter((_, at) => at === 0 || (low.length - at) % 2 === 1) };
}

/** What is usually nearer comes first, so that what it hides is never shaded. */
function surfacesOf(part: FigurePart, head: HeadDesign, distant: boolean, plain: boolean): Surface[] {
  if (part === 'visor') return [VISOR];
  const shoes = keep(`shoes ${plain}`, () => SIDES.flatMap((side) => sneaker(side, plain)));
  const legs = keep(`legs ${distant}`, () => SIDES.map((side) => trouserLeg(side, distant)));
  if (part === 'legs') return keep(`mirrored ${distant} ${plain}`, () => [...shoes, ...legs].map(mirrored));
  return [
    ...keep(`gloves ${plain}`, () => SIDES.flatMap((side) => glove(side, plain))),
    ...keep(`sleeves ${distant}`, () => SIDES.map((side) => sleeve(side, distant))),
    ...keep(head, () => helmet(head)),
    ...keep(`torso ${plain}`, () => torso(plain)),
    ...shoes,
    ...legs,
  ];
}

/**
 * `body` is all but the visor. The mesh strays about `toleranceMetres` from the true shape. A `plain` figure has mittens,
 * and no laces or zip. The result is shared: do not change it.
 */
export function figureMesh(part: FigurePart, head: HeadDesign, toleranceMetres: number, plain = false): FigureMesh {
  return keep(`${part} ${part === 'body' && head} ${toleranceMetres} ${plain}`, () =>
    tessellate(surfacesOf(part, head, toleranceMetres > DISTANT_METRES, plain), toleranceMetres),
  );
}

export function figureBalls(head: HeadDesign): Sphere[] {
  const { positions, skins } = figureMesh('body', head, 2 ** -6, true);
  const vertex = new Vector3();
  return keep(`balls ${head}`, () =>
    ballsRound(FIGURE_BONES, (visit) => {
      for (let at = 0; at < skins.length / 4; at++) {
        for (const slot of [0, 1]) visit(skins[4 * at + slot], vertex.fromArray(positions, 3 * at));
      }
    }),
  );
}
