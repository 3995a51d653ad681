import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { withDemoSong } from '../../src/demo.js';
import { fileUrl, runFfmpeg } from '../../src/ffmpeg/run.js';
import { listPresets, render, renderFrame } from '../../src/index.js';

/** Three bars of the demo song: the end of the build, and the drop. */
const ANIMATION = { from: 13.125, to: 18.75 };
const STILL_SECONDS = 17.3;

/** The README's animation, and a still of each preset, from the demo song. */
export function drawGallery(folder: string): Promise<void> {
  mkdirSync(folder, { recursive: true });
  return withDemoSong(async (song) => {
    const frames = join(dirname(song), 'frames/%d.png');
    await render(song, { ...ANIMATION, size: '640x360', fps: 20, quality: 'best', output: frames });
    await runFfmpeg({
      inputs: [{ url: fileUrl(frames), options: ['-framerate', '20'] }],
      output: {
        url: fileUrl(join(folder, 'demo.webp')),
        options: ['-c:v', 'libwebp_anim', '-quality', '42', '-loop', '0'],
      },
    });
    for (const { name } of await listPresets()) {
      const output = join(dirname(song), `${name}.png`);
      await renderFrame(song, {
        preset: name,
        at: STILL_SECONDS,
        size: '1280x720',
        set: ['text.visible=false'],
        output,
      });
      const options = ['-vf', 'scale=640:360', '-quality', '85'];
      await runFfmpeg({
        inputs: [{ url: fileUrl(output) }],
        output: { url: fileUrl(join(folder, `${name}.webp`)), options },
      });
    }
  });
}
