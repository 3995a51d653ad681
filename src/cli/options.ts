import { type Command, InvalidArgumentError } from 'commander';

/** Only turns text into a number: the library checks ranges, so that its callers get the same messages. */
export function parseNumber(text: string): number {
  if (text.trim() === '' || !Number.isFinite(Number(text))) throw new InvalidArgumentError('Expected a number.');
  return Number(text);
}

export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function addBeatOptions(command: Command): Command {
  return command
    .option('--bpm <n>', 'tempo hint', parseNumber)
    .option('--beats <file>', 'use these beats: seconds, TAB, position in the bar (or Audacity labels)');
}

export function addPresetOptions(command: Command): Command {
  return command
    .option('--preset <name|file>', 'a look: a name from `swagmusic presets`, or a JSON or YAML file (default: swag)')
    .option('--set <path=value>', 'override one preset field; repeatable', collect)
    .option('--seed <n>', 'another number gives another routine (default: 1)', parseNumber);
}

export function addReportOptions(command: Command): Command {
  return command.option('--json', 'print the result as JSON').option('--quiet', 'print no progress or notes');
}

export function addOutputOptions(command: Command): Command {
  return addReportOptions(command.option('--force', 'replace an existing output'));
}

/** Everything that decides the picture. */
export function addShowOptions(command: Command): Command {
  return addBeatOptions(addPresetOptions(command))
    .option('--size <WxH>', 'picture size (default: 1920x1080)')
    .option('--fps <rate>', 'frames a second: 24, 29.97, 30000/1001 (default: 30)')
    .option('--quality <name>', 'draft, standard or best (default: standard)')
    .option('--target <names>', 'youtube, shorts, tiktok, reels, square or canvas; several with commas', collect)
    .option('--alpha', 'transparent background (.mov, .webm, PNG)')
    .option('--title <text>', "(default: from the song's tags)")
    .option('--artist <text>', "(default: from the song's tags)")
    .option('--cover <file>', 'cover art (default: from the tags, or a picture beside the song)')
    .option('--lyrics <file>', 'LRC, SRT or WebVTT (default: a file beside the song, or the tags)')
    .option('--font <file>', 'a font for all text')
    .option('--character <file>', 'your own rigged dancer; repeat it for a mixed crew', collect)
    .option('--mesh <file>', "your own object in the fish's place");
}

export function addExcerptOptions(command: Command): Command {
  return command.option('--from <time>', 'start here: 12.5, 1:05 or 1:02:03.5').option('--to <time>', 'end here');
}

/** Everything that decides a video, and who draws it. */
export function addVideoOptions(command: Command): Command {
  return addExcerptOptions(addShowOptions(command))
    .option('--codec <name>', 'h264, hevc, vp9, av1 or prores (default: by the extension)')
    .option('--encoder <name>', 'nvenc, videotoolbox, vaapi or qsv (default: software)')
    .option('--transport <name>', 'how frames reach ffmpeg: raw or png (default: raw)')
    .option('--jobs <n>', 'drawing processes (default: by cores and memory)', parseNumber)
    .option('--redis <url>', 'have the workers on this Redis do the work: redis://host:port or rediss://host:port')
    .option('--store <folder|s3://bucket>', "with --redis: pass files through here, the workers' --store");
}

export interface ReportFlags {
  json?: boolean;
  quiet?: boolean;
}
