import type { StageKind } from '../../show/settings/stage.js';
import { type Show, stageKindOf } from '../../show/show.js';
import type { Part, SceneContext } from '../part.js';
import { CLUB } from './club.js';
import { DISCO } from './disco.js';
import { createFountainStage } from './fountain.js';
import { drawnStage } from './kit/drawn-stage.js';
import { createLofiStage } from './lofi.js';
import { createPlainStage } from './plain.js';
import { ROCK } from './rock.js';
import { ROOFTOP } from './rooftop.js';
import { createRoomStage } from './room.js';
import { STUDIO } from './studio.js';

interface Stage {
  create(context: SceneContext): Part;
  floorGloss?: number;
}

const STAGES: Record<StageKind, Stage> = {
  club: { create: drawnStage(CLUB), floorGloss: 0.5 },
  disco: { create: drawnStage(DISCO), floorGloss: 0.25 },
  rooftop: { create: drawnStage(ROOFTOP), floorGloss: 0.3 },
  rock: { create: drawnStage(ROCK), floorGloss: 0.3 },
  studio: { create: drawnStage(STUDIO), floorGloss: 0.3 },
  room: { create: createRoomStage, floorGloss: 0 },
  lofi: { create: createLofiStage, floorGloss: 0 },
  fountain: { create: createFountainStage },
  plain: { create: createPlainStage },
};

export function stageOf(show: Show): Stage | undefined {
  const kind = stageKindOf(show);
  return kind && STAGES[kind];
}
