import { Group, type Material, type Vector3 } from 'three';
import { JOINT } from '../../dance/skeleton.js';
import { type Pinhole, type Size, worldToImage } from '../../maths/pinhole.js';
import type { Part, SceneContext } from '../part.js';
import { coverBody } from './bone-balls.js';
import { characterMaker } from './character/character.js';
import { createFigure } from './figure/figure.js';
import { createWardrobe, type Performer, type Wardrobe } from './performer.js';
import { createShadows } from './shadows.js';

/** No part of a dancer, its shadow or its reflection is further than this from the hips. */
const REACH_METRES = 1.9;

/** How large a dancer is on the screen, or 0 if it is out of the picture. */
function pixelsPerMetreAt(hips: Vector3, camera: Pinhole, { width, height }: Size): number {
  const { x, y, depth } = worldToImage(camera, hips.toArray());
  const scale = camera.K[1][1] / Math.max(depth, 0.5);
  if (depth < REACH_METRES) return depth < -REACH_METRES ? 0 : scale;
  const reach = (REACH_METRES * Math.max(camera.K[0][0], camera.K[1][1])) / (depth - REACH_METRES / 2);
  return Math.abs(x - width / 2) > width / 2 + reach || Math.abs(y - height / 2) > height / 2 + reach ? 0 : scale;
}

function castPerformers(context: SceneContext, wardrobe: Wardrobe): Performer[] {
  const { preset, assets } = context.show;
  const builtIn = (dancer: number): Performer => createFigure(context, wardrobe, dancer);
  const makers = assets.characters.map((model, id) => characterMaker(context, wardrobe, model, id));
  const [lead = builtIn, ...others] = preset.cast.characters.map(({ file }) => (file && makers.shift()) || builtIn);
  return Array.from({ length: context.dance.dancerCount }, (_, dancer) =>
    (dancer > 0 && others.length > 0 ? others[(dancer - 1) % others.length] : lead)(dancer),
  );
}

export function createCast(context: SceneContext): Part {
  const { floorGloss, show } = context;
  const wardrobe = createWardrobe();
  const performers = castPerformers(context, wardrobe);
  const shadows = createShadows(context, performers.length);
  shadows.mesh.visible = floorGloss !== undefined;
  // The scene disposes only of the levels of detail that are being worn.
  (shadows.mesh.material as Material).addEventListener('dispose', wardrobe.dispose);
  const object = new Group().add(
    shadows.mesh,
    ...performers.flatMap(({ solids, reflection }) => [...solids, reflection]),
  );
  return {
    object,
    cover(coverage) {
      if (show.preset.deformers.targets.includes('cast')) return coverage.addAll();
      shadows.cover(coverage);
      for (const { solids, reflection, balls, placed } of performers) {
        if (solids[0].visible) coverBody(balls, placed, reflection.visible, coverage);
      }
    },
    update(moment) {
      shadows.clear();
      performers.forEach((performer, dancer) => {
        const pose = moment.poses[dancer];
        const pixelsPerMetre = pose ? pixelsPerMetreAt(pose.positions[JOINT.hips], moment.camera, show) : 0;
        for (const solid of performer.solids) solid.visible = pixelsPerMetre > 0;
        performer.reflection.visible = pixelsPerMetre > 0 && Boolean(floorGloss);
        if (pixelsPerMetre === 0) return;
        performer.place(pose);
        shadows.cast(performer.placed, performer.footprint);
        performer.dress(moment, pixelsPerMetre);
      });
    },
  };
}
