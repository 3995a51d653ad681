import type { Dance } from '../../dance/dance.js';
import { centredIntrinsics, type Matrix3x3, type Pinhole, pinholeFromView } from '../../maths/pinhole.js';
import type { BeatClock } from '../../score/beat-clock.js';
import type { Shot } from '../plan.js';
import type { Show } from '../show.js';
import { createDirectedCamera } from './directed.js';
import { createKeyFramePath } from './keyframes.js';
import { createWalk } from './walk.js';

function intrinsicsOf(show: Show): Matrix3x3 {
  const { K, imageSize = [show.width, show.height] } = show.preset.camera;
  if (!K) return centredIntrinsics(Math.max(show.width, show.height) / 2, show);
  const [across, down] = [show.width / imageSize[0], show.height / imageSize[1]];
  return [[K[0][0] * across, K[0][1] * across, K[0][2] * across], [0, K[1][1] * down, K[1][2] * down], K[2]];
}

/** The preset's camera, whatever its mode, as a pinhole at any time. */
export function createCamera(show: Show, clock: BeatClock, dance: Dance): (shot: Shot, seconds: number) => Pinhole {
  const { mode, keyframes, R, t } = show.preset.camera;
  if (mode === 'pinhole') {
    const fixed = { K: intrinsicsOf(show), R, t };
    return () => fixed;
  }
  if (mode === 'directed') {
    const view = createDirectedCamera(show, dance);
    return (shot, seconds) => pinholeFromView(view(shot, seconds), show);
  }
  const view = mode === 'walk' ? createWalk(show, clock) : createKeyFramePath(keyframes);
  // A camera that travelled could not come back to where a loop starts.
  return (_shot, seconds) => pinholeFromView(view(show.loop?.start ?? seconds), show);
}
