import type { View } from '../../maths/pinhole.js';
import type { BeatClock } from '../../score/beat-clock.js';
import type { Show } from '../show.js';

/** An eye-level stroll around the room. */
export function createWalk(show: Show, _clock: BeatClock): (seconds: number) => View {
  return () => ({ position: [0, 1.6, 3], lookAt: show.preset.prop.position, fovDegrees: 45 });
}
