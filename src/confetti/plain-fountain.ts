import { lerp } from '../maths/scalar.js';
import type { Basin } from './basin.js';
import { BATCH_SECONDS, dragOf, type Emitter, slowestFlightSeconds, staySeconds, wholeCount } from './emitter.js';
import { GRAVITY, secondsToSink } from './flight.js';
import { flowAt, type JetMusic, TRICKLE } from './jets.js';
import type { ConfettiSettings } from './settings.js';

/** The mean of a piece's upward speed, as a share of the top speed. */
const MEAN_CLIMB = 0.675;

/** One jet that throws evenly over the upward quarter of a circle. */
export function createPlainFountain(settings: ConfettiSettings, music: JetMusic, basin: Basin): Emitter {
  const { origin, speed, surge } = settings.fountain;
  const depth = origin[1] - basin.ground.heightAt(origin[2]);
  const lifeSeconds =
    secondsToSink(depth, MEAN_CLIMB * speed, dragOf(settings)) + staySeconds(settings, basin.ground, 0.5);
  return {
    ...basin,
    longestFlightSeconds: BATCH_SECONDS + slowestFlightSeconds(settings, speed ** 2 / (-2 * GRAVITY), depth),
    emit(start, launcher) {
      const { random, shot } = launcher;
      const flow = lerp(1, lerp(TRICKLE, 1, flowAt(music, start).drive), surge);
      const count = (flow * settings.count * BATCH_SECONDS) / Math.max(BATCH_SECONDS, lifeSeconds);
      for (let left = wholeCount(count, launcher); left > 0; left--) {
        const angle = Math.PI * (0.25 + 0.5 * random());
        const thrown = speed * lerp(0.5, 1, random());
        shot.seconds = start + BATCH_SECONDS * random();
        for (let axis = 0; axis < 3; axis++) shot.from[axis] = origin[axis];
        shot.aim[0] = thrown * Math.cos(angle);
        shot.aim[1] = thrown * Math.sin(angle);
        shot.aim[2] = 0;
        shot.aimIs = 'velocity';
        shot.color = left;
        launcher.launch();
      }
    },
  };
}
