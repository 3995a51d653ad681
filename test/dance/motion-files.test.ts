import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { NodeIO } from '@gltf-transform/core';
import { validateBytes } from 'gltf-validator';
import { Vector3 } from 'three';
import { BVHLoader } from 'three/addons/loaders/BVHLoader.js';
import { expect, test } from 'vitest';
import { exportDance } from '../../src/export-dance.js';
import { runCli } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';

const folder = scratchFolder();
const [song, beats] = ['song.wav', 'song.beats'].map((name) => join(folder, name));
const OPTIONS = { beats, fps: 20, set: ['dance.crew.size=3', 'dance.moves=[spin,moonwalk,high-kick]'] };

async function exported(name, options = {}) {
  await exportDance(song, { ...OPTIONS, ...options, output: join(folder, name) });
  return readFileSync(join(folder, name));
}

/** Four quiet bars and four loud ones, at 120 BPM. */
function writeSong() {
  const samples = Int16Array.from(
    { length: 16 * 8000 },
    (_, at) => (at < 64_000 ? 2000 : 30_000) * Math.sin(at / 9) * Math.exp(-(at % 4000) / 3000),
  );
  const header = Buffer.from(
    'RIFF....WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x80\x3e\0\0\x02\0\x10\0data....',
    'latin1',
  );
  header.writeUInt32LE(36 + samples.byteLength, 4);
  header.writeUInt32LE(samples.byteLength, 40);
  writeFileSync(song, Buffer.concat([header, Buffer.from(samples.buffer)]));
  writeFileSync(beats, Array.from({ length: 32 }, (_, beat) => `${beat / 2}\t${(beat % 4) + 1}\n`).join(''));
}

writeSong();
const motion = JSON.parse(await exported('motion.json'));

const largestError = (frames, placeOf) =>
  Math.max(
    ...frames.map((joints, frame) => {
      const place = placeOf(frame);
      return Math.max(
        ...joints.map((expected, joint) => place(motion.joints[joint]).distanceTo(new Vector3(...expected))),
      );
    }),
  );

test('JSON holds the lead, the crew and the moves, with slides marked', () => {
  expect(motion.fps).toBe(20);
  expect(motion.joints).toEqual(expect.arrayContaining(['hips', 'neck', 'leftUpperArm', 'rightToes']));
  expect([motion, ...motion.crew].map(({ frames }) => [frames.length, frames[0].length])).toEqual(
    Array(3).fill([320, 19]),
  );
  expect(motion.moves.map(({ name }) => name)).toEqual(expect.arrayContaining(['spin', 'moonwalk']));
  for (const { name, slide } of motion.moves) expect(slide).toBe(name === 'moonwalk' ? true : undefined);
});

test('an excerpt at another frame rate has the same poses, from time 0', async () => {
  const excerpt = JSON.parse(await exported('excerpt.json', { fps: 40, from: 5, to: '0:07' }));
  expect(excerpt.frames.filter((_, frame) => frame % 2 === 0)).toEqual(motion.frames.slice(100, 140));
  expect([excerpt.moves[0].start, excerpt.moves.at(-1).end]).toEqual([0, 2]);
});

test('BVH, read by three.js, is the same motion, and its angles never jump', async () => {
  const text = String(await exported('motion.BVH'));
  const { skeleton, clip } = new BVHLoader().parse(text);
  expect(clip.duration).toBeCloseTo(319 / 20);
  const error = largestError(motion.frames, (frame) => {
    for (const track of clip.tracks) {
      const [name, property] = track.name.split('.');
      skeleton.getBoneByName(name)[property].fromArray(track.values, frame * track.getValueSize());
    }
    return (name) => skeleton.getBoneByName(name).getWorldPosition(new Vector3());
  });
  expect(error).toBeLessThan(0.001);
  const rows = text
    .trim()
    .split('\n')
    .slice(-320)
    .map((line) => line.split(' ').map(Number));
  expect(
    Math.max(...rows.slice(1).flatMap((row, at) => row.map((value, column) => Math.abs(value - rows[at][column])))),
  ).toBeLessThan(180);
});

test('GLB passes the validator and is the same motion, on a skinned mesh', async () => {
  const bytes = new Uint8Array(await exported('motion.glb'));
  expect((await validateBytes(bytes)).issues.messages).toEqual([]);
  const root = (await new NodeIO().readBinary(bytes)).getRoot();
  expect(root.listNodes().filter((node) => node.getMesh() && node.getSkin())).toHaveLength(3);
  const nodes = new Map(root.listNodes().map((node) => [node.getName(), node]));
  const channels = root.listAnimations()[0].listChannels();
  expect(channels[0].getSampler().getInput().getScalar(40)).toBe(2);
  for (const [prefix, { frames }] of [
    ['', motion],
    ['dancer2_', motion.crew[1]],
  ]) {
    const error = largestError(
      frames.filter((_, frame) => frame % 4 === 0),
      (sample) => {
        for (const channel of channels) {
          const value = channel
            .getSampler()
            .getOutput()
            .getElement(4 * sample, []);
          channel.getTargetNode()[channel.getTargetPath() === 'rotation' ? 'setRotation' : 'setTranslation'](value);
        }
        return (name) => new Vector3(...nodes.get(prefix + name).getWorldTranslation());
      },
    );
    expect(error).toBeLessThan(0.001);
  }
});

test('the command reports its result, and keeps an existing file unless forced', async () => {
  const output = join(folder, 'cli.json');
  writeFileSync(output, 'mine');
  const args = ['dance', song, '--beats', beats, '-o', output, '--to', 1, '--json'];
  expect(await runCli(args)).toMatchObject({ status: 2, stderr: expect.stringContaining('--force') });
  expect(readFileSync(output, 'utf8')).toBe('mine');
  expect(JSON.parse((await runCli([...args, '--force'])).stdout)).toMatchObject({
    path: output,
    fps: 60,
    frameCount: 60,
  });
});

test.each([
  [{ output: 'motion.fbx' }, /\.json, \.bvh or \.glb/],
  [{ output: 'late.json', from: 20 }, /past the end/],
  [{ output: 'still.json', fps: 0 }, /--fps/],
])('%j is refused', async ({ output, ...options }, message) => {
  await expect(exportDance(song, { ...OPTIONS, ...options, output: join(folder, output) })).rejects.toThrow(message);
  expect(existsSync(join(folder, output))).toBe(false);
});

test('an interrupted export leaves nothing behind', async () => {
  const [empty, stop] = [scratchFolder(), new AbortController()];
  const watch = setInterval(() => readdirSync(empty).length > 0 && stop.abort(), 1);
  const options = { ...OPTIONS, fps: 240, output: join(empty, 'motion.json'), signal: stop.signal };
  await expect(exportDance(song, options).finally(() => clearInterval(watch))).rejects.toThrow(/abort/i);
  expect(readdirSync(empty)).toEqual([]);
});
