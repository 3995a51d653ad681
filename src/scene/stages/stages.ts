import type { StageKind } from '../../show/settings/stage.js';
import type { Show } from '../../show/show.js';
import type { Part, SceneContext } from '../part.js';
import { createFountainStage } from './fountain.js';
import { createLofiStage } from './lofi.js';
import { createPlainStage } from './plain.js';
import { createRoomStage } from './room.js';

interface Stage {
  create(context: SceneContext): Part;
  floorGloss?: number;
}

const STAGES: Record<StageKind, Stage> = {
  club: { create: createPlainStage, floorGloss: 0.5 },
  disco: { create: createPlainStage, floorGloss: 0.25 },
  rooftop: { create: createPlainStage, floorGloss: 0.3 },
  rock: { create: createPlainStage, floorGloss: 0.3 },
  studio: { create: createPlainStage, floorGloss: 0.3 },
  room: { create: createRoomStage, floorGloss: 0 },
  lofi: { create: createLofiStage, floorGloss: 0 },
  fountain: { create: createFountainStage },
  plain: { create: createPlainStage },
};

/** The set of a show. A transparent show has none, and a background of the user's own takes its place. */
export function stageOf({ preset, assets, transparent }: Show): Stage | undefined {
  if (transparent) return undefined;
  return STAGES[assets.background || preset.stage.background.color ? 'plain' : preset.stage.kind];
}
