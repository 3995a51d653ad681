import type { Basin } from '../../confetti/basin.js';
import { createCannons, STAGE_PIECE_RADIUS, stageGround } from '../../confetti/cannons.js';
import type { Emitter } from '../../confetti/emitter.js';
import { createFlock, type Flock } from '../../confetti/flock.js';
import { createDancingFountain } from '../../confetti/fountain.js';
import type { JetMusic } from '../../confetti/jets.js';
import { createPlainFountain } from '../../confetti/plain-fountain.js';
import { worldToImage } from '../../maths/pinhole.js';
import { streamSeed } from '../../maths/random.js';
import { clamp } from '../../maths/scalar.js';
import { createCamera } from '../../show/camera/camera.js';
import type { SceneContext } from '../part.js';

type Setting = Omit<SceneContext, 'material' | 'pixels'>;

/** How far above the picture's lower edge the jets stand, as a share of its shorter side. */
export const FOOT_SHARE = 0.06;

/** A narrow picture sees little of the stage, so the confetti keeps nearer the middle. */
function stageReach({ show }: Setting): number {
  return clamp((2.1 * show.width) / show.height, 1.6, 3.8);
}

/** Before a fixed camera, with no floor to stand on, a fountain fits the picture; any other is behind the dancer. */
export function fillsPicture({ show, floorGloss }: Setting): boolean {
  const { mode, t } = show.preset.camera;
  return mode === 'pinhole' && floorGloss === undefined && t[2] >= 1;
}

export function basinOf(setting: Setting): Basin {
  const { show, clock, dance, plan, floorGloss } = setting;
  if (!fillsPicture(setting)) {
    const ground = stageGround(floorGloss !== undefined);
    return { foot: [0, 0.1, -1.5], halfWidth: stageReach(setting), height: 4, pieceRadius: STAGE_PIECE_RADIUS, ground };
  }
  const camera = createCamera(show, clock, dance)(plan.shots[0], 0);
  const origin = worldToImage(camera, [0, 0, 0]);
  const [metresAcross, metresUp] = [origin.depth / camera.K[0][0], origin.depth / camera.K[1][1]];
  const shorterSide = Math.min(show.width, show.height) * metresUp;
  const bottom = (origin.y - show.height) * metresUp;
  const pieceRadius = shorterSide / 48;
  const margin = 3 * pieceRadius * show.preset.confetti.size;
  return {
    foot: [(show.width / 2 - origin.x) * metresAcross, bottom + FOOT_SHARE * shorterSide, 0],
    halfWidth: (show.width / 2) * metresAcross,
    height: show.height * metresUp - FOOT_SHARE * shorterSide,
    pieceRadius,
    ground: {
      heightAt: (z) => bottom * (1 - z / origin.depth) - margin,
      solid: false,
      // Spent pieces seem to fall away behind the stage, which lets each new spurt stand out.
      lastSize: show.preset.confetti.fountain.jets === 'plain' ? 1 : 0.4,
      fadeSeconds: 2,
    },
  };
}

export function jetMusicOf({ show, clock, plan }: Setting): JetMusic {
  return { score: show.score, clock, looks: plan.looks };
}

function emitterOf(setting: Setting): Emitter {
  const { show, plan, floorGloss } = setting;
  const { confetti } = show.preset;
  if (confetti.mode === 'cues') {
    return createCannons(confetti, plan.confetti, stageReach(setting), stageGround(floorGloss !== undefined));
  }
  return confetti.fountain.jets === 'plain'
    ? createPlainFountain(confetti, jetMusicOf(setting), basinOf(setting))
    : createDancingFountain(confetti, jetMusicOf(setting), plan.confetti, basinOf(setting));
}

/** The confetti that a show asks for. */
export function flockOf(setting: Setting): Flock {
  const { preset, seed } = setting.show;
  return createFlock(preset.confetti, emitterOf(setting), streamSeed(seed, 'confetti'));
}
