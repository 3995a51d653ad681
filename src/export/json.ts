import { JOINT_NAMES, type Pose } from '../dance/skeleton.js';
import { framesPerSecond } from '../video/timing.js';
import { convertFrames, type Motion, movesOf } from './motion.js';

const STEPS_PER_METRE = 10_000;
/** Printing numbers costs more than dancing, and a stage has few enough of them to print each once. */
const printed = new Map<number, string>();

function metresText(metres: number): string {
  const steps = Math.round(metres * STEPS_PER_METRE);
  let text = printed.get(steps);
  if (text === undefined) {
    text = String(steps / STEPS_PER_METRE);
    printed.set(steps, text);
  }
  return text;
}

function frameText({ positions }: Pose, frame: number): string {
  const joints = positions.map(({ x, y, z }) => `[${metresText(x)},${metresText(y)},${metresText(z)}]`);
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
