import { JOINT_NAMES, type Pose } from '../dance/skeleton.js';
import { framesPerSecond } from '../video/timing.js';
import { convertFrames, type Motion, movesOf, rounded } from './motion.js';

function frameText({ positions }: Pose, frame: number): string {
  const joints = positions.map(({ x, y, z }) => `[${rounded(x, 4)},${rounded(y, 4)},${rounded(z, 4)}]`);
  return `${frame > 0 ? ',' : ''}\n[${joints.join(',')}]`;
}

async function* framesText(motion: Motion, dancer: number): AsyncGenerator<string> {
  yield '"frames": [';
  for await (const lines of convertFrames(motion, dancer, frameText)) yield lines.join('');
  yield '\n]';
}

/** World positions, a line to each frame: the lead's in `frames`, and each backing dancer's in `crew`. */
export async function* motionJson(motion: Motion): AsyncGenerator<string> {
  yield `{\n"fps": ${framesPerSecond(motion.rate)},\n"joints": ${JSON.stringify(JOINT_NAMES)},\n`;
  yield `"moves": ${JSON.stringify(movesOf(motion))},\n`;
  yield* framesText(motion, 0);
  yield ',\n"crew": [';
  for (let dancer = 1; dancer < motion.dance.dancerCount; dancer++) {
    yield dancer > 1 ? ', {' : '{';
    yield* framesText(motion, dancer);
    yield '}';
  }
  yield ']\n}\n';
}
