import { chmodSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { glFolder } from '../../bin/setup/gl-build.js';
import { runCli } from '../support/cli.js';
import { clickSong, probe } from '../support/media.js';
import { startRender, until } from '../support/running-render.js';
import { scratchFolder } from '../support/scratch.js';

const long = [clickSong(60), '--preset', 'classic', '--size', '64x36', '--fps', '15', '--jobs', '2', '--quiet'];
const short = [clickSong(2), '--preset', 'classic', '--size', '64x36', '--fps', '5', '--quiet'];
const frameCountOf = ({ output }) => Number(probe(output).video.nb_read_packets);

/** An ffmpeg that runs the shell line `before` first, when its arguments match `pattern`. */
function ffmpegThat(pattern, before) {
  const path = join(scratchFolder(), 'ffmpeg');
  writeFileSync(path, `#!/bin/bash\ncase "$*" in ${pattern}) ${before};; esac\nexec ffmpeg "$@"\n`);
  chmodSync(path, 0o755);
  return { FFMPEG_PATH: path };
}

async function expectCleanFailure(run, status, message) {
  expect(await run.done).toMatchObject({ status, stdout: '', stderr: expect.stringMatching(message) });
  expect(run.printed.stderr.trim().split('\n').length).toBeLessThanOrEqual(2);
  expect(readdirSync(run.cwd)).toEqual([]);
  await until(run.processes).toEqual([]);
}

test.each([
  ['SIGINT', 130, 'the process'],
  ['SIGINT', 130, 'its whole group, as a terminal does'],
  ['SIGTERM', 143, 'the process'],
])('%s gives status %i when sent to %s', async (signal, status, whom) => {
  const run = startRender(long, { detached: true });
  await run.underWay();
  process.kill(whom === 'the process' ? run.child.pid : -run.child.pid, signal);
  await run.done;
  expect(run.processes()).toEqual([]);
  await expectCleanFailure(run, status, /^swagmusic: interrupted/);
});

test.each([
  ['ffmpeg', /^\S*ffmpeg .*segment-/, /ffmpeg was killed by SIGKILL/],
  ['a drawing process', /drawer\.js/, /drawing process was killed by SIGKILL/],
])('killing %s fails the job and leaves nothing', async (_, victim, message) => {
  const run = startRender(long);
  await run.underWay();
  await until(() => {
    for (const { pid } of run.processes().filter(({ command }) => victim.test(command))) process.kill(pid, 'SIGKILL');
    return run.child.exitCode;
  }).not.toBeNull();
  await expectCleanFailure(run, 1, message);
  expect(run.workFiles()).toEqual([]);
});

test('killing the display gives the same video or a clear error', async () => {
  const env = { SWAGMUSIC_GL: 'llvmpipe' };
  const gate = join(scratchFolder(), 'gate');
  const held = ffmpegThat('*segment-*', `touch ${gate}-reached; until [ -e ${gate} ]; do sleep 0.05; done`);
  const run = startRender([...long, '--to', '16'], { env: { ...env, ...held } });
  await until(() => existsSync(`${gate}-reached`)).toBe(true);
  process.kill(run.processes().find(({ command }) => command.startsWith('Xvfb')).pid, 'SIGKILL');
  writeFileSync(gate, '');
  if ((await run.done).status !== 0) return expectCleanFailure(run, 1, /drawing process/);
  const undisturbed = startRender([...long, '--to', '16'], { env });
  await undisturbed.done;
  expect(readFileSync(run.output).equals(readFileSync(undisturbed.output))).toBe(true);
});

test('a lost GL context is an error, not a frozen picture', async () => {
  const preload = join(scratchFolder(), 'lose-context.cjs');
  const code = `if (process.argv[1].endsWith('drawer.js')) {
    const { prototype } = require(${JSON.stringify(glFolder())}).WebGL2RenderingContext;
    const { readPixels } = prototype;
    let reads = 0;
    prototype.readPixels = function (...args) { ++reads < 3 ? readPixels.apply(this, args) : this.setError(0x9242); };
  }`;
  writeFileSync(preload, code);
  await expectCleanFailure(startRender(short, { env: { NODE_OPTIONS: `--require ${preload}` } }), 1, /GL error 37442/);
});

test.runIf(process.platform === 'linux')('a folder that cannot be written is refused before any work', async () => {
  const { status, stderr } = await runCli(['render', ...short, '-o', '/proc/version/out.mp4']);
  expect([status, stderr]).toEqual([2, expect.stringMatching(/^swagmusic: Cannot write \/proc\/version\/out.mp4: /)]);
});

test('kill -9 of the parent leaves no process and no output', async () => {
  const run = startRender(long);
  await run.underWay();
  run.child.kill('SIGKILL');
  await until(run.processes).toEqual([]);
  expect(readdirSync(run.cwd)).toEqual([]);
});

test.each([
  ['a segment', '*segment-*'],
  ['the output', '*ffconcat*'],
])('a disk that fills under %s is an error that says so', async (_, pattern) => {
  await expectCleanFailure(
    startRender(short, { env: ffmpegThat(pattern, 'set -- "$' + '{@:1:$#-1}" file:/dev/full') }),
    1,
    /No space left/,
  );
});

test('an encoder that drops frames and reports success is caught', async () => {
  // `select` reads to the end. A filter that stopped early would race with the writer for which error is seen.
  const env = ffmpegThat(
    '*segment-*',
    'set -- "$' + '{@:1:$#-1}" -fps_mode passthrough -vf "select=lt(n\\,3)" "$' + '{@: -1}"',
  );
  await expectCleanFailure(startRender(short, { env }), 1, /6 of its 10 frames/);
});

test('an encoder that stops reading and reports success is caught', async () => {
  // One frame is larger than any pipe, so the write cannot succeed however late the encoder leaves.
  const run = startRender([...short, '--size', '1920x1080'], { env: ffmpegThat('*segment-*', 'exit 0') });
  await expectCleanFailure(run, 1, /stopped before it had read every frame/);
});

test('a file that appears under the name during the render is kept, and so is the video', async () => {
  const cwd = scratchFolder();
  const run = startRender(short, { cwd, env: ffmpegThat('*ffconcat*', `echo precious > ${cwd}/out.mp4`) });
  const { status, stderr } = await run.done;
  expect([status, readFileSync(run.output, 'utf8')]).toEqual([1, 'precious\n']);
  expect(frameCountOf({ output: join(cwd, /out-\w+\.mp4/.exec(stderr)[0]) })).toBe(10);
});

test('a failure keeps the earlier output that --force would have replaced', async () => {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, 'out.mp4'), 'earlier');
  const run = startRender([...short, '--force'], { cwd, env: ffmpegThat('*ffconcat*', 'exit 1') });
  expect((await run.done).status).toBe(1);
  expect([readdirSync(cwd), readFileSync(run.output, 'utf8')]).toEqual([['out.mp4'], 'earlier']);
});

test('a cache that cannot be written, a damaged one, and a closed standard output all still give the video', async () => {
  const blocked = join(scratchFolder(), 'a-file');
  writeFileSync(blocked, '');
  const uncached = startRender(short, { cache: join(blocked, 'cache') });
  uncached.child.stdout.destroy();
  expect([(await uncached.done).status, frameCountOf(uncached)]).toEqual([0, 10]);
  const first = startRender(short, { cache: join(scratchFolder(), "build#12 it's?") });
  await first.done;
  const [entry] = readdirSync(join(first.cache, 'scores')).map((name) => join(first.cache, 'scores', name));
  writeFileSync(entry, readFileSync(entry).fill(7, 200, 900));
  const second = startRender(short, { cache: first.cache });
  expect((await second.done).status).toBe(0);
  expect(readFileSync(second.output).equals(readFileSync(uncached.output))).toBe(true);
});

test('a song that is refused leaves no folder behind, and one that is rendered gets its folder', async () => {
  const cwd = scratchFolder();
  const [, ...flags] = short;
  writeFileSync(join(cwd, 'text.mp3'), 'not audio');
  expect((await runCli(['render', 'text.mp3', ...flags, '-o', 'new/deep/out.mp4'], { cwd })).status).toBe(2);
  expect(readdirSync(cwd)).toEqual(['text.mp3']);
  await runCli(['render', ...short, '-o', 'new/deep/out.mp4'], { cwd });
  expect(readdirSync(join(cwd, 'new/deep'))).toEqual(['out.mp4']);
});
