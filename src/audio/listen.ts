import { InputError } from '../errors.js';
import type { Score } from '../score/score.js';
import { cached, hashFile } from '../system/cache.js';
import { readUserText } from '../system/user-file.js';
import { parseBeatsFile } from './beats-file.js';
import { decodeMono } from './decode.js';
import { createListener } from './listener.js';
import { probeAudio } from './probe.js';
import { checkAudioFile } from './refusals.js';

const BEATS_FILE_MEGABYTES = 16;
const SLOWEST_BPM = 30;
const FASTEST_BPM = 300;
/** Hashing a file larger than this takes so long that its length is checked first. */
const LARGE_FILE_BYTES = 2 ** 29;

export interface ListenOptions {
  /** A tempo hint. */
  bpm?: number;
  /** A file of beats to use in place of the tracker's. */
  beats?: string;
  signal?: AbortSignal;
  /** Told about things that are not errors, such as a damaged file that was decoded all the same. */
  onNote?: (note: string) => void;
}

export interface Hearing {
  score: Score;
  /** A hash of the audio file's bytes. */
  contentHash: string;
  channelCount: number;
}

/** What the user has said about the tempo. */
export interface GivenTempo {
  bpm?: number;
  given?: ReturnType<typeof parseBeatsFile>;
  /** Where `given` was read. */
  beatsPath?: string;
}

/** Checks the options that correct the tempo, and reads the beats file if there is one. */
export async function readGivenTempo({ bpm, beats }: ListenOptions): Promise<GivenTempo> {
  if (bpm !== undefined && !(bpm >= SLOWEST_BPM && bpm <= FASTEST_BPM)) {
    throw new InputError(`--bpm must be from ${SLOWEST_BPM} to ${FASTEST_BPM}, not ${bpm}.`);
  }
  if (beats === undefined) return { bpm };
  if (bpm !== undefined) throw new InputError('--bpm and --beats both set the tempo. Give only one of them.');
  const given = parseBeatsFile(await readUserText(beats, 'beats file', BEATS_FILE_MEGABYTES), beats);
  return { given, beatsPath: beats };
}

/** Analyses an audio file, or finds its Score in the cache. Throws InputError, naming the cause, for a bad file. */
export async function listen(audioPath: string, options: ListenOptions = {}): Promise<Hearing> {
  return listenWithTempo(audioPath, await readGivenTempo(options), options);
}

export async function listenWithTempo(
  audioPath: string,
  { bpm, given, beatsPath }: GivenTempo,
  { signal, onNote }: Pick<ListenOptions, 'signal' | 'onNote'>,
): Promise<Hearing> {
  if ((await checkAudioFile(audioPath)) > LARGE_FILE_BYTES) await probeAudio(audioPath, signal);
  const contentHash = await hashFile(audioPath, signal);
  const { score, channelCount, isDamaged } = await cached(
    'scores',
    { contentHash, bpm, given },
    async () => {
      const listener = createListener({ bpm, given });
      const decoded = await decodeMono(audioPath, listener.push, signal);
      return { ...decoded, score: listener.finish() };
    },
    onNote,
  );
  if (given?.length && score.beats.length === 0) {
    const ends = `${score.durationSeconds.toFixed(1)} s`;
    throw new InputError(`Every beat in ${beatsPath} is after the audio's end at ${ends}. Give the times in seconds.`);
  }
  if (given?.length === 0) onNote?.(`${beatsPath} has no beats, so the song is taken to have none.`);
  const lateCount = (given?.length ?? 0) - score.beats.length;
  if (lateCount > 1) onNote?.(`Leaving out the ${lateCount} beats in ${beatsPath} that are after the audio's end.`);
  if (isDamaged) onNote?.(`${audioPath} is damaged in places. Going on with what can be decoded, as a player would.`);
  return { score, contentHash, channelCount };
}
