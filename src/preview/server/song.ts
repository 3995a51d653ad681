import { randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { join, parse } from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { editBeatGrid, type GridEdit } from '../../audio/beat-grid.js';
import { formatBeatsFile } from '../../audio/beats-file.js';
import { safeStem } from '../../audio/links/link.js';
import { type Hearing, type ListenOptions, listen } from '../../audio/listen.js';
import { audioInput } from '../../audio/probe.js';
import { isLink, locateAudio } from '../../audio/source.js';
import { InputError } from '../../errors.js';
import { fileUrl, runFfmpeg } from '../../ffmpeg/run.js';
import { shortPath } from './command.js';

/** A WAV file holds 4 GB, which is a little over six hours at the full rate. */
const LONGEST_FULL_RATE_SECONDS = 3 * 3600;

export type Source =
  { kind: 'demo' } | { kind: 'named'; audio: string } | { kind: 'dropped'; name: string; bytes: Readable };

export interface Song {
  id: string;
  kind: Source['kind'];
  /** A stem for the files that are made from it. */
  name: string;
  /** What `render` takes. */
  audio: string;
  /** What follows `swagmusic` in the command that renders it. */
  commandWords: string[];
  tempo: Pick<ListenOptions, 'bpm' | 'beats'>;
  soundPath: string;
  /** The text of the beats file that holds the edited grid. */
  beatsAfter(edits: GridEdit[]): string;
  /** What a render hears, given that file. */
  hear(edits: GridEdit[]): Promise<Hearing>;
  remove(): Promise<void>;
}

async function place(
  source: Source,
  folder: string,
  signal?: AbortSignal,
): Promise<Pick<Song, 'audio' | 'commandWords'>> {
  if (source.kind === 'named') {
    const { audio } = source;
    return { audio, commandWords: ['render', isLink(audio) ? audio : shortPath(audio)] };
  }
  if (source.kind === 'demo') {
    const audio = join(folder, 'demo.wav');
    await (await import('../../audio/demo-song.js')).writeDemoSong(audio, signal);
    return { audio, commandWords: ['demo'] };
  }
  // The name is kept as far as is safe, because it is the title of a song without tags.
  const { name, ext, base } = parse(source.name);
  const audio = join(folder, safeStem(name) + (/^\.\w{1,8}$/.test(ext) ? ext : ''));
  await pipeline(source.bytes, createWriteStream(audio), { signal });
  return { audio, commandWords: ['render', shortPath(base)] };
}

/** Every browser plays plain PCM and seeks in it exactly, and its time 0 is the analysis's. */
function writeSound(
  audio: string,
  { score, channelCount }: Hearing,
  path: string,
  signal?: AbortSignal,
): Promise<string> {
  const isLong = score.durationSeconds > LONGEST_FULL_RATE_SECONDS;
  const shape = ['-ar', isLong ? '22050' : '44100', '-ac', isLong || channelCount === 1 ? '1' : '2'];
  const options = ['-map', '0:a:0', '-map_metadata', '-1', '-af', 'asetpts=N/SR/TB', '-max_error_rate', '1', ...shape];
  return runFfmpeg({
    inputs: [audioInput(audio)],
    output: { url: fileUrl(path), options: [...options, '-c:a', 'pcm_s16le', '-f', 'wav'] },
    signal,
  });
}

/** Listens to a song and makes it playable. All that this writes lies in a folder of its own within `scratch`. */
export async function openSong(source: Source, scratch: string, options: ListenOptions): Promise<Song> {
  const { bpm, beats, signal } = options;
  const folder = await mkdtemp(join(scratch, 'song-'));
  const remove = (): Promise<void> => rm(folder, { recursive: true, force: true });
  try {
    const { audio, commandWords } = await place(source, folder, signal);
    const { path, name } = await locateAudio(audio, options);
    const heard = await listen(path, options);
    const id = randomUUID();
    const [soundPath, beatsPath] = ['wav', 'beats'].map((extension) => join(folder, `${id}.${extension}`));
    await writeSound(path, heard, soundPath, signal);
    const beatsAfter = (edits: GridEdit[]): string => formatBeatsFile(edits.reduce(editBeatGrid, heard.score).beats);
    let last: { text: string; hearing: Hearing } | undefined;
    async function hear(edits: GridEdit[]): Promise<Hearing> {
      if (edits.length === 0) return heard;
      const text = beatsAfter(edits);
      if (last?.text === text) return last.hearing;
      await writeFile(beatsPath, text);
      last = { text, hearing: await listen(path, { beats: beatsPath, signal }) };
      return last.hearing;
    }
    return {
      id,
      kind: source.kind,
      name,
      audio,
      commandWords,
      tempo: { bpm, beats },
      soundPath,
      beatsAfter,
      hear,
      remove,
    };
  } catch (error) {
    await remove();
    throw error instanceof InputError ? new InputError(error.message.replace(join(folder, '/'), '')) : error;
  }
}
