import { execFileSync, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { scratchFolder } from './scratch.js';

/** Runs ffmpeg and gives what it wrote to standard output. */
export const ffmpeg = (...args) =>
  execFileSync(process.env.FFMPEG_PATH || 'ffmpeg', ['-nostdin', '-v', 'error', '-y', ...args.map(String)], {
    maxBuffer: 2 ** 30,
  });

/** A click on every half second from 0.5 s, over a quiet tone. */
export function clickSong(seconds, { name = 'clicks.wav', rate = 44100, options = ['-ac', 2] } = {}) {
  const path = join(scratchFolder(), name);
  const wave = '0.05*sin(2*PI*220*t)+0.8*gte(t,0.5)*exp(-60*mod(t,0.5))*sin(2*PI*900*t)';
  ffmpeg('-f', 'lavfi', '-i', `aevalsrc='${wave}':s=${rate}:d=${seconds}`, ...options, `file:${path}`);
  return path;
}

export function probe(path, ...more) {
  const args = [
    '-v',
    'error',
    '-of',
    'json',
    '-show_streams',
    '-show_format',
    '-count_packets',
    ...more,
    `file:${path}`,
  ];
  const { streams, ...rest } = JSON.parse(execFileSync('ffprobe', args, { maxBuffer: 2 ** 28 }));
  const [video, audio] = ['video', 'audio'].map((type) => streams.find(({ codec_type }) => codec_type === type));
  return { ...rest, streams, video, audio };
}

/** Every frame as RGBA, converted by the colour tags that the file carries. */
export function decodeFrames(path, ...inputOptions) {
  const { width, height } = probe(path).video;
  const convert = ['-vf', 'scale=flags=accurate_rnd+full_chroma_int', '-pix_fmt', 'rgba'];
  const bytes = ffmpeg(
    ...inputOptions,
    '-i',
    `file:${path}`,
    '-fps_mode',
    'passthrough',
    ...convert,
    '-f',
    'rawvideo',
    '-',
  );
  const size = width * height * 4;
  return Array.from({ length: bytes.length / size }, (_, index) => bytes.subarray(index * size, (index + 1) * size));
}

/** The left channel at 48 kHz, from the file's time 0. */
export function decodeSound(path) {
  const filter = 'pan=mono|c0=c0,aresample=48000:first_pts=0:min_comp=0.0005:min_hard_comp=0.0005';
  const bytes = ffmpeg('-copyts', '-i', `file:${path}`, '-map', '0:a:0', '-af', filter, '-f', 'f32le', '-');
  return new Float32Array(new Uint8Array(bytes).buffer);
}

/** When the click nearest to `seconds` begins, and how loud it is. */
export function clickNear(samples, seconds) {
  const from = Math.round((seconds - 0.1) * 48000);
  const window = samples.subarray(from, from + 9600).map(Math.abs);
  return { seconds: (from + window.findIndex((level) => level > 0.25)) / 48000, peak: Math.max(...window) };
}

export const meanDifference = (a, b) => a.reduce((sum, value, index) => sum + Math.abs(value - b[index]), 0) / a.length;

/** The living processes whose environment holds `marker`: all that one run of the CLI started. */
export function processesWith(marker) {
  const lines = spawnSync('ps', ['axeww', '-o', 'pid=,stat=,args='], {
    encoding: 'utf8',
    maxBuffer: 2 ** 26,
  }).stdout.split('\n');
  return lines
    .map((line) => /^\s*(\d+) (\S+)\s+(.*)/.exec(line))
    .filter((match) => match?.[3].includes(marker) && !match[2].startsWith('Z'))
    .map(([, pid, , command]) => ({ pid: Number(pid), command }));
}
