import type { Command } from 'commander';
import type { AnalyzeOptions } from '../../analyze.js';
import { addBeatOptions, addOutputOptions, type ReportFlags } from '../options.js';
import { withProgress } from '../progress.js';
import { printResult } from '../terminal.js';

export function addAnalyzeCommand(program: Command): void {
  const command = program
    .command('analyze')
    .alias('analyse')
    .description('find the tempo, beats, bars and sections of a song')
    .argument('<audio>', 'an audio file or an http(s) link')
    .option('-o, --output <file>', 'write the beats to a file that you can edit and pass to --beats')
    .option('--plot <file>', 'draw sections, energy, waveform, beats and spectrum to a PNG')
    .option('--click <file>', 'write the song with a metronome over it');
  addOutputOptions(addBeatOptions(command)).action(async (audio: string, flags: AnalyzeOptions & ReportFlags) => {
    const [{ analyze }, { summaryOf }] = await Promise.all([
      import('../../analyze.js'),
      import('../../audio/report/analysis.js'),
    ]);
    const analysis = await withProgress(flags, (hooks) => analyze(audio, { ...flags, ...hooks }));
    printResult(flags, analysis, summaryOf(analysis));
  });
}
