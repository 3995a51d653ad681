import type { Stretch } from '../../deform/lulls.js';
import { createRandom, smoothNoise, streamSeed } from '../../maths/random.js';
import { lastAtOrBefore, lerp, smoothstep } from '../../maths/scalar.js';
import type { PropPlacement } from '../../show/moment.js';
import type { Show } from '../../show/show.js';

/** How the prop moves about its place. */
export interface Swim {
  /** Radians about y, from side-on to the camera with its nose to the right. */
  yaw: number;
  /** To the camera's right and upwards, as shares of its size. */
  drift: number;
  bob: number;
  scale: number;
}

const TURN_SECONDS = 2.2;
const ENTRANCE_SECONDS = 0.7;
/** It swims a little towards the camera, which shows its face. */
const TOWARDS_CAMERA = 0.3;

/** When the fish turns round: at uneven intervals, and never while it is a puddle. */
function turnTimes({ seed, score }: Show, lulls: Stretch[]): number[] {
  const random = createRandom(seed, 'fish turns');
  const times: number[] = [];
  for (let at = random.between(9, 15); at < score.durationSeconds; at += random.between(12, 24)) {
    const lull = lulls[lastAtOrBefore(lulls.length, (index) => lulls[index].start, at + TURN_SECONDS)];
    if (!lull || lull.end < at) times.push(at);
  }
  return times;
}

/** The user's own mesh only sways: turned round, a logo would read backwards. */
export function createSwimming(show: Show, lulls: Stretch[]): (seconds: number, placement: PropPlacement) => Swim {
  const guest = show.preset.prop.appears === 'guest';
  const fish = !show.assets.prop;
  const turns = fish && !guest ? turnTimes(show, lulls) : [];
  const seed = streamSeed(show.seed, 'swimming');
  return (now, { visit }) => {
    const seconds = show.loop?.start ?? now;
    const turn = lastAtOrBefore(turns.length, (at) => turns[at], seconds);
    const turned = turn < 0 ? 1 : smoothstep(0, TURN_SECONDS, show.loop ? TURN_SECONDS : seconds - turns[turn]);
    const leftwards = guest ? 1 : turn % 2 === 0 ? turned : 1 - turned;
    const heading = fish ? lerp(-TOWARDS_CAMERA, TOWARDS_CAMERA - Math.PI, leftwards) : 0;
    const fromEnds = Math.min(seconds - visit.start, visit.end - seconds);
    const away = guest && !show.loop ? (1 - Math.min(1, fromEnds / ENTRANCE_SECONDS)) ** 2 : 0;
    return {
      yaw: heading + (fish ? 0.24 * smoothNoise(seed, seconds / 2.7) : 0.5 * Math.sin(seconds / 2)),
      drift: 0.03 * smoothNoise(seed + 1, seconds / 3.1) + 0.6 * away,
      bob: 0.022 * Math.sin(seconds * 1.3),
      scale: Math.max(0.001, 1 - away),
    };
  };
}
