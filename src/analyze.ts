import { extname } from 'node:path';
import { formatBeatsFile } from './audio/beats-file.js';
import { type ListenOptions, listen } from './audio/listen.js';
import { type Analysis, analysisOf } from './audio/report/analysis.js';
import { CLICK_EXTENSIONS, writeClickTrack } from './audio/report/click-track.js';
import { plotScore } from './audio/report/plot.js';
import { locateAudio } from './audio/source.js';
import { InputError } from './errors.js';
import type { Progress } from './jobs/progress.js';
import { type Claim, checkOutput, type OutputRules, writeWholeFile } from './system/output-file.js';

export type { Analysis };

export interface AnalyzeOptions extends ListenOptions, Omit<OutputRules, 'inputs'> {
  /** Where to write the beats, in a file that can be edited and given back as `beats`. */
  output?: string;
  /** Where to write a picture of the analysis. */
  plot?: string;
  /** Where to write the song with a metronome over it. */
  click?: string;
  /** Told how the download of a link is going. */
  onProgress?: (progress: Progress) => void;
}

/** No two share an extension, so no two outputs can be the same file. */
const OUTPUTS = [
  { option: 'output', what: 'the beats', extensions: ['.beats', '.txt', '.tsv'] },
  { option: 'plot', what: 'the plot', extensions: ['.png'] },
  { option: 'click', what: 'the click track', extensions: CLICK_EXTENSIONS },
] as const;

type Claims = Partial<Record<(typeof OUTPUTS)[number]['option'], Claim>>;

async function claimOutputs(audioPath: string, options: AnalyzeOptions): Promise<Claims> {
  const claims: Claims = {};
  for (const { option, what, extensions } of OUTPUTS) {
    const path = options[option];
    if (path === undefined) continue;
    if (!extensions.some((extension) => extension === extname(path).toLowerCase())) {
      throw new InputError(`Cannot write ${what} to ${path}: the name must end in ${extensions.join(' or ')}.`);
    }
    claims[option] = await checkOutput(path, { ...options, inputs: [audioPath, options.beats] });
  }
  return claims;
}

/** Finds the tempo, beats, bars and sections of an audio file or link, and writes the files that are asked for. */
export async function analyze(audio: string, options: AnalyzeOptions = {}): Promise<Analysis> {
  const { signal, onNote, onProgress } = options;
  const song = await locateAudio(audio, {
    signal,
    onNote,
    onDownload: (state) => onProgress?.({ stage: 'download', ...state }),
  });
  const { output, plot, click } = await claimOutputs(song.path, options);
  const { score, channelCount } = await listen(song.path, options);
  if (output) await writeWholeFile(output, formatBeatsFile(score.beats));
  if (plot) await writeWholeFile(plot, await plotScore(score, song.name));
  if (click) await writeClickTrack({ sourcePath: song.path, channelCount }, score, click, signal);
  signal?.throwIfAborted();
  return analysisOf(score);
}
