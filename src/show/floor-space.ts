import type { StageKind } from './settings/stage.js';
import { type Show, stageKindOf } from './show.js';

/** How much of a set is free for dancers and for the directed camera. */
export interface FloorSpace {
  dancers: number;
  reachMetres: number;
  swingDegrees: number;
}

/** Any more would put a dancer or the camera in the furniture. */
const ROOMS: Partial<Record<StageKind, FloorSpace>> = {
  room: { dancers: 3, reachMetres: 2.7, swingDegrees: 30 },
  lofi: { dancers: 3, reachMetres: 5.2, swingDegrees: 24 },
};

export const isIndoors = (kind: StageKind): boolean => kind in ROOMS;

/** What the preset asks for, as far as its set allows. */
export function floorSpaceOf(show: Show): FloorSpace {
  const { camera, dance } = show.preset;
  const room = ROOMS[stageKindOf(show) ?? 'plain'];
  return {
    dancers: Math.min(dance.crew.size, room?.dancers ?? Infinity),
    reachMetres: Math.min(camera.reach, room?.reachMetres ?? Infinity),
    swingDegrees: Math.min(camera.swingDegrees, room?.swingDegrees ?? Infinity),
  };
}
