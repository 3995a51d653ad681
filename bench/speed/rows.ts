import { existsSync, mkdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { serialize } from 'node:v8';
import { builtInPresetNames } from '../../src/assets/preset-file.js';
import { writeWholeFile } from '../../src/system/output-file.js';
import { packageFile } from '../../src/system/package-files.js';
import { encoderOptions } from '../../src/video/encoding.js';
import { encoderFloorFps, losslessSource, psnrOf } from './picture.js';
import { ffmpeg, scratch, swagmusic, timed, timedRender } from './stopwatch.js';

function once<T>(make: () => Promise<T>): () => Promise<T> {
  let made: Promise<T> | undefined;
  return () => (made ??= make());
}

function report(name: string, measured: string, target?: [text: string, met: boolean]): void {
  console.log(
    `${name.padEnd(30)}${measured.padEnd(52)}${target ? `${target[1] ? 'met   ' : 'MISSED'} ${target[0]}` : ''}`,
  );
}

function reportRatio(name: string, fps: number, [otherName, otherFps]: [string, number], least: number): void {
  report(name, `${fps.toFixed(1)} fps, ${(fps / otherFps).toFixed(2)}x ${otherName}`, [
    `at least ${least}x`,
    fps / otherFps >= least,
  ]);
}

const script = (path: string, ...args: string[]): string[] => [
  process.execPath,
  '--import',
  'tsx',
  packageFile(path),
  ...args,
];

async function medianSeconds(command: () => string[], cache?: string): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run < 5; run++) times.push((await timed(command(), cache)).seconds);
  return times.sort((a, b) => a - b)[2];
}

/** The benchmark's parts, by name. What several of them compare against is measured once. */
export function rowsFor(song: string): Record<string, () => Promise<void>> {
  const ours = once(() => timedRender(song));
  const source = once(() => losslessSource(song));
  const showcqt = once(async (): Promise<[string, number]> => {
    const graph = '[0:a]showcqt=s=1920x1080:fps=30,format=yuv420p[v]';
    const { seconds, stdout } = await timed(
      ffmpeg(
        '-progress',
        'pipe:1',
        '-i',
        song,
        '-filter_complex',
        graph,
        '-map',
        '[v]',
        '-map',
        '0:a:0',
        '-c:v',
        'libx264',
        scratch('out.mp4'),
      ),
    );
    const fps = Number(stdout.match(/(?<=^frame=)\d+/gm)?.at(-1)) / seconds;
    report('showcqt', `${fps.toFixed(1)} fps`);
    return ['showcqt', fps];
  });
  /** The song, repeated to any length. */
  const repeated = async (seconds: number): Promise<string> => {
    const path = scratch('song.flac');
    await timed(
      ffmpeg(
        '-stream_loop',
        '-1',
        '-i',
        song,
        '-map',
        '0:a:0',
        '-af',
        'asetpts=N/SR/TB',
        '-t',
        `${seconds}`,
        '-compression_level',
        '0',
        path,
      ),
    );
    return path;
  };
  return {
    async default() {
      const peer = await showcqt();
      const { fps, peakMegabytes } = await ours();
      reportRatio('default', fps, peer, 1.25);
      report('  largest process', `${peakMegabytes.toFixed(0)} MB`, ['under 600 MB', peakMegabytes < 600]);
    },
    async picture() {
      const video = await ours();
      const megabits = (statSync(video.path).size * 8 * 30) / video.frameCount / 1e6;
      const psnr = await psnrOf(await source(), video);
      report('picture', `${psnr.toFixed(1)} dB PSNR in ${megabits.toFixed(1)} Mbit/s`, [
        'at least 40 dB in at most 12',
        psnr >= 40 && megabits <= 12,
      ]);
      report('floor: ffmpeg alone', `${(await encoderFloorFps(await source())).toFixed(1)} fps`);
    },
    async steps() {
      console.log((await timed(script('bench/frame-cost.ts', song))).stdout.trimEnd().replace(/^/gm, '  '));
    },
    async presets() {
      for (const name of builtInPresetNames().slice(1))
        reportRatio(name, (await timedRender(song, ['--preset', name])).fps, await showcqt(), 1);
    },
    async draft() {
      reportRatio(
        '--quality draft',
        (await timedRender(song, ['--quality', 'draft'])).fps,
        ['default', (await ours()).fps],
        3,
      );
    },
    async cores() {
      const stretch = ['--from', '15', '--to', '45'];
      const one = await timedRender(song, [...stretch, '--jobs', '1'], ['taskset', '-c', '0']);
      const two = await timedRender(song, [...stretch, '--jobs', '2'], ['taskset', '-c', '0,1']);
      reportRatio('two jobs', two.fps, ['one job on one core', one.fps], 1.7);
    },
    async batch() {
      const [whole, clips] = [await repeated(200), scratch('clips')];
      mkdirSync(clips);
      for (let clip = 0; clip < 20; clip++)
        await timed(ffmpeg('-i', whole, '-ss', `${clip * 10}`, '-t', '10', join(clips, `${clip}.flac`)));
      const { seconds } = await timed(swagmusic('batch', clips, '--out-dir', scratch(), '--quiet'));
      const ratio = seconds / (await timedRender(whole)).seconds;
      report('twenty 10 s clips', `${seconds.toFixed(0)} s, ${ratio.toFixed(2)}x one 200 s song`, [
        'at most 1.25x',
        ratio <= 1.25,
      ]);
    },
    async mix() {
      const small = ['--size', '160x90', '--fps', '6'];
      const [short, long] = [
        await timedRender(await repeated(240), small),
        await timedRender(await repeated(2400), small),
      ];
      const [ratio, megabytes] = [short.fps / long.fps, long.peakMegabytes];
      const measured = `${ratio.toFixed(2)}x a 4-minute song a frame; ${megabytes.toFixed(0)} MB (${short.peakMegabytes.toFixed(0)})`;
      report('40-minute mix', measured, ['at most 1.1x; under 600 MB', ratio <= 1.1 && megabytes < 600]);
    },
    async formats() {
      for (const options of [
        '--transport raw',
        '--transport png',
        '--size 3840x2160',
        '--fps 60',
        '--size 1080x1920',
      ]) {
        const { fps, peakMegabytes } = await timedRender(song, ['--from', '15', '--to', '23', ...options.split(' ')]);
        report(`8 s, ${options}`, `${fps.toFixed(1)} fps, ${peakMegabytes.toFixed(0)} MB`);
      }
    },
    async start() {
      const help = await medianSeconds(() => swagmusic('--help'));
      report('--help', `${(help * 1000).toFixed(0)} ms`, ['under 150 ms', help < 0.15]);
      const snapshots = (times: string): string[] =>
        swagmusic('snapshot', song, '--at', times, '--size', '640x360', '--dir', scratch(), '--update', '--quiet');
      const frame = (): string[] => swagmusic('frame', song, '--at', '20', '-o', scratch('frame.png'), '--quiet');
      const cache = scratch();
      report('first frame, cold cache', `${(await timed(frame(), cache)).seconds.toFixed(2)} s`);
      const warm = await medianSeconds(frame, cache);
      report('a frame, analysis cached', `${warm.toFixed(2)} s`, ['under 1.5 s', warm < 1.5]);
      const further =
        ((await medianSeconds(() => snapshots('20,3,6,9,12,15,18,22,25,28,30'), cache)) -
          (await medianSeconds(() => snapshots('20'), cache))) /
        10;
      report('each further one at 640x360', `${(further * 1000).toFixed(0)} ms`, ['under 150 ms', further < 0.15]);
    },
    async remotion() {
      if (!existsSync(packageFile('bench/remotion/node_modules')))
        return report('Remotion', 'skipped: run `npm install` in bench/remotion');
      const { show, encoding } = await source();
      const job = scratch('job');
      await writeWholeFile(job, serialize({ show, encoderOptions: encoderOptions(encoding) }));
      const { fps, concurrency } = JSON.parse(
        (await timed(script('bench/remotion/run.ts', job))).stdout.trim().split('\n').at(-1) ?? '',
      );
      report('Remotion', `${fps.toFixed(2)} fps at concurrency ${concurrency}`);
      reportRatio('default', (await ours()).fps, ['Remotion', fps], 15);
    },
  };
}
