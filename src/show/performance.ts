import { createDance, type Dance } from '../dance/dance.js';
import { createPose } from '../dance/skeleton.js';
import { hexToTriple } from '../maths/color.js';
import { PALETTE_ROLES } from '../maths/fields.js';
import { clamp, lerp, smoothstep, stretchIndexAt } from '../maths/scalar.js';
import { type BeatClock, createBeatClock } from '../score/beat-clock.js';
import { createMusicReader } from '../score/music.js';
import { createCamera } from './camera/camera.js';
import { direct } from './director/direct.js';
import { floorSpaceOf } from './floor-space.js';
import { loopDance } from './loop.js';
import type { Moment, PropPlacement } from './moment.js';
import type { Plan } from './plan.js';
import type { Show, Span } from './show.js';

/** A show, planned and ready to be asked about any time. */
export interface Performance {
  show: Show;
  plan: Plan;
  clock: BeatClock;
  dance: Dance;
  /** Depends on the time alone. The result's arrays last until the next call. */
  momentAt(seconds: number): Moment;
}

const GUEST = { position: [1.45, 1.2, 0.1], size: 1.35 } as const;
const BLACKOUT_SECONDS = 1.2;
/** A shorter clip is a sample or a sting, and has no time for an ending. */
const SHORTEST_SONG_WITH_ENDING_SECONDS = 8;

function latest<T extends Span>(spans: readonly T[], seconds: number): T {
  return spans[stretchIndexAt(spans, ({ start }) => start, seconds)];
}

function propAt({ preset: { prop } }: Show, plan: Plan, seconds: number): PropPlacement | undefined {
  const visit: Span | undefined = latest(plan.visits, seconds);
  if (prop.appears === 'always') return { position: prop.position, size: prop.size, visit };
  return visit && seconds >= visit.start && seconds < visit.end ? { ...GUEST, visit } : undefined;
}

export function createPerformance(show: Show): Performance {
  const { score, preset, loop } = show;
  const clock = createBeatClock(score);
  const plan = direct(show, clock);
  const routine = createDance(score, preset.dance, show.seed);
  const dance = loop ? loopDance(routine, loop) : routine;
  const musicAt = createMusicReader(score, clock);
  const cameraAt = createCamera(show, clock, dance);
  const dancerCount = Math.min(dance.dancerCount, floorSpaceOf(show).dancers);
  const poses = Array.from({ length: preset.cast.visible ? dancerCount : 0 }, createPose);
  const ends = !loop && score.durationSeconds >= SHORTEST_SONG_WITH_ENDING_SECONDS;

  function momentAt(seconds: number): Moment {
    const shot = latest(plan.shots, seconds);
    const look = latest(plan.looks, seconds);
    // Without cuts there is no moment at which backing dancers could come or go unseen.
    const wholeCrew = shot.crew || preset.camera.mode !== 'directed';
    return {
      seconds,
      music: musicAt(seconds),
      camera: cameraAt(shot, seconds),
      palette: Object.fromEntries(
        PALETTE_ROLES.map((role) => [role, hexToTriple(look.palette[role])]),
      ) as Moment['palette'],
      light: lerp(look.lightFrom, look.lightTo, clamp((seconds - look.start) / (look.end - look.start))),
      pattern: look.pattern,
      fierceness: plan.fierceness,
      blackout: ends ? smoothstep(-BLACKOUT_SECONDS, 0, seconds - score.durationSeconds) : 0,
      poses: (wholeCrew ? poses : poses.slice(0, 1)).map((pose, dancer) => dance.poseAt(dancer, seconds, pose)),
      prop: propAt(show, plan, seconds),
    };
  }
  return { show, plan, clock, dance, momentAt };
}
