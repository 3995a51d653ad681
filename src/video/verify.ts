import { createInterface } from 'node:readline';
import { JobError } from '../errors.js';
import { fileUrl, startFfmpeg } from '../ffmpeg/run.js';

/** Sound may run over or under by a packet or two of its codec. */
const SOUND_TOLERANCE_SECONDS = 0.25;

/** Reads every packet of a finished file back, since ffmpeg can exit happily after a full disk or a short input. */
export async function verifyVideo(
  path: string,
  expected: { frameCount: number; soundSeconds?: number },
  signal?: AbortSignal,
): Promise<void> {
  const options = ['-map', '0:v:0', '-map', '0:a:0?', '-c', 'copy', '-f', 'framecrc'];
  const ffmpeg = await startFfmpeg({ inputs: [{ url: fileUrl(path) }], output: { url: 'pipe:1', options }, signal });
  let [frameCount, soundSeconds, soundTick] = [0, 0, 0];
  for await (const line of createInterface({ input: ffmpeg.stdout })) {
    const timeBase = /^#tb 1: (\d+)\/(\d+)/.exec(line);
    if (timeBase) soundTick = Number(timeBase[1]) / Number(timeBase[2]);
    const [stream, , start, length] = line.split(',');
    if (stream === '0') frameCount++;
    if (stream === '1') soundSeconds = (Number(start) + Number(length)) * soundTick;
  }
  await ffmpeg.done;
  const refuse = (fault: string): never => {
    throw new JobError(`The video came out with ${fault}, and was not kept. Check the free disk space and try again.`);
  };
  if (frameCount !== expected.frameCount) refuse(`${frameCount} of its ${expected.frameCount} frames`);
  if (Math.abs(soundSeconds - (expected.soundSeconds ?? 0)) > SOUND_TOLERANCE_SECONDS) {
    refuse(`${soundSeconds.toFixed(2)} s of sound instead of ${expected.soundSeconds?.toFixed(2)} s`);
  }
}
