import { join } from 'node:path';
import type { Command } from 'commander';
import type { BatchOptions, TrackResult } from '../../batch.js';
import { addReportOptions, addVideoOptions, type ReportFlags } from '../options.js';
import { printResult } from '../terminal.js';

const WORDS = { rendered: 'rendered', pending: 'to render', skipped: 'up to date', failed: 'failed' };

function summary(tracks: readonly TrackResult[]): string {
  const counts = Object.entries(WORDS).flatMap(([status, words]) => {
    const count = tracks.filter((track) => track.status === status).length;
    return count > 0 ? `${count} ${words}` : [];
  });
  return counts.join(', ') || 'no tracks in this shard';
}

async function runBatch(sources: string[], { json, quiet, ...options }: BatchOptions & ReportFlags): Promise<void> {
  const [{ batch }, { withBatchProgress }] = await Promise.all([
    import('../../batch.js'),
    import('../batch-progress.js'),
  ]);
  const result = await withBatchProgress({ quiet }, (hooks) => batch(sources, { ...options, ...hooks }));
  const ending = options.dryRun ? 'nothing was written' : `see ${result.galleryPath}`;
  if (!quiet) console.error(`swagmusic: ${summary(result.tracks)}; ${ending} (${result.elapsedSeconds.toFixed(1)} s)`);
  const lines = result.tracks.map(({ status, output }) => `${status}\t${join(options.outDir, output)}`);
  if (json || lines.length > 0) printResult({ json }, result, lines.join('\n'));
  if (result.tracks.some(({ status }) => status === 'failed')) process.exitCode = 1;
}

export function addBatchCommand(program: Command): void {
  const command = program
    .command('batch')
    .description('make a video for every track of a playlist, and skip those that are up to date')
    .argument('<sources...>', 'M3U, M3U8 or PLS playlists, YAML or JSON job lists, folders, audio files or links')
    .requiredOption('--out-dir <folder>', 'for the videos, manifest.json and index.html')
    .option('--name <template>', 'from {name} {folder} {index} {title} {artist} {album} {track} (default: {name}.mp4)')
    .option('--shard <I/N>', 'render only the I-th of N parts of about equal length')
    .option('--junit <file>', 'write a JUnit report')
    .option('--dry-run', 'check everything and list what would be rendered; write nothing')
    .option('--force', 'also replace files that the batch did not make, or that have changed since');
  addReportOptions(addVideoOptions(command)).action(runBatch);
}
