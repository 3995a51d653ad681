import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type MidiEvent, writeMidi } from 'midi-file';
import { SAMPLE_RATE } from '../../src/audio/beats/bands.js';
import { createRandom } from '../../src/maths/random.js';
import { whole } from './music.js';

const FONTS = ['FluidR3_GM', 'MuseScore_General_Full', 'TimGM6mb', 'sf_GMbank', 'OPL-3_FM_128M'];
export const FONT_COUNT = FONTS.length;
export const PROGRAM_COUNT = 112;
export const KITS = [0, 8, 16, 24, 25, 32, 40];
export const ROOT_KEYS = [31, 38, 45, 52, 59, 66, 73, 80, 87];
const DRUM_KEYS = Array.from({ length: 48 }, (_, index) => 35 + index);
export const SAMPLE_LENGTH = 1.6 * SAMPLE_RATE;
const VOICES = ['en-us', 'en-gb+f3', 'de+m3', 'fr+f2', 'es+m7', 'it+f4', 'en-us+klatt', 'sv+m2', 'pl+f5', 'en-us+m4'];

export interface SoundBank {
  note(font: number, program: number, rootIndex: number): Float32Array;
  drum(font: number, kitIndex: number, key: number): Float32Array;
  speech: Float32Array[];
}

/** Single notes of every instrument, rendered by FluidSynth, and speech from eSpeak NG. `folder` keeps them. */
export function openSoundBank(folder: string): SoundBank {
  const fonts = FONTS.map((name) => kept(join(folder, `${name}.s16`), (path) => renderFont(name, path)));
  const slot = (font: number, index: number): Float32Array => {
    const samples = fonts[font].subarray(index * SAMPLE_LENGTH, (index + 1) * SAMPLE_LENGTH - 600);
    const start = samples.findIndex((sample) => Math.abs(sample) > 3);
    return toFloats(samples.subarray(Math.max(0, start)));
  };
  return {
    note: (font, program, rootIndex) => slot(font, (program % PROGRAM_COUNT) * ROOT_KEYS.length + rootIndex),
    drum: (font, kitIndex, key) =>
      slot(font, PROGRAM_COUNT * ROOT_KEYS.length + kitIndex * DRUM_KEYS.length + Math.max(0, DRUM_KEYS.indexOf(key))),
    speech: [...VOICES, ...VOICES, ...VOICES].map((voice, index) =>
      toFloats(kept(join(folder, `speech-${index}.s16`), (path) => speak(voice, index, path))),
    ),
  };
}

function toFloats(samples: Int16Array): Float32Array {
  return new Float32Array(samples);
}

function kept(path: string, make: (source: string) => void): Int16Array {
  if (!existsSync(path)) {
    make(`${path}.wav`);
    execFileSync('ffmpeg', [
      '-v',
      'error',
      '-i',
      `${path}.wav`,
      '-ac',
      '1',
      '-ar',
      `${SAMPLE_RATE}`,
      '-f',
      's16le',
      path,
    ]);
    rmSync(`${path}.wav`);
  }
  const bytes = readFileSync(path);
  return new Int16Array(bytes.buffer, bytes.byteOffset, bytes.length / 2);
}

function renderFont(name: string, path: string): void {
  // At the default tempo and 500 ticks to a beat, a tick is a millisecond.
  const heldTicks = (SAMPLE_LENGTH / SAMPLE_RATE) * 1000 - 20;
  const play = (channel: number, programNumber: number, noteNumber: number): MidiEvent[] => [
    { deltaTime: 0, type: 'programChange', channel, programNumber },
    { deltaTime: 10, type: 'noteOn', channel, noteNumber, velocity: 100 },
    { deltaTime: heldTicks, type: 'controller', channel, controllerType: 120, value: 0 },
    { deltaTime: 10, type: 'noteOff', channel, noteNumber, velocity: 0 },
  ];
  const track: MidiEvent[] = [
    ...Array.from({ length: PROGRAM_COUNT }, (_, program) => ROOT_KEYS.flatMap((key) => play(0, program, key))).flat(),
    ...KITS.flatMap((kit) => DRUM_KEYS.flatMap((key) => play(9, kit, key))),
    { deltaTime: 0, type: 'endOfTrack' },
  ];
  writeFileSync(
    `${path}.mid`,
    Buffer.from(writeMidi({ header: { format: 0, numTracks: 1, ticksPerBeat: 500 }, tracks: [track] })),
  );
  const options = ['-niq', '-R0', '-C0', '-g0.8', `-r${SAMPLE_RATE}`, '-o', 'synth.polyphony=32', '-F', path];
  execFileSync('fluidsynth', [...options, `/usr/share/sounds/sf2/${name}.sf2`, `${path}.mid`], { stdio: 'ignore' });
}

/** Any prose will do, and every Debian system has this. */
function speak(voice: string, seed: number, path: string): void {
  const random = createRandom(seed, 'speech');
  const words = readFileSync('/usr/share/common-licenses/Apache-2.0', 'utf8').match(/[a-z]+/g) ?? [];
  const text = Array.from(
    { length: 170 },
    () => random.pick(words) + random.pick(['.', ',', ...Array<string>(14).fill('')]),
  );
  const manner = ['-s', `${whole(random, 130, 210)}`, '-p', `${whole(random, 25, 75)}`];
  execFileSync('espeak-ng', ['-v', voice, ...manner, '-w', path, text.join(' ')]);
}
