import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { basename, resolve } from 'node:path';
import type { Readable, Writable } from 'node:stream';
import ffmpeg from 'fluent-ffmpeg';
import { JobError, SetupError } from '../errors.js';

/** One input or output of ffmpeg: `fileUrl(path)`, `pipe:0` or `pipe:1`, and the options that go before it. */
export interface Endpoint {
  url: string;
  options?: readonly string[];
}

export interface FfmpegCall {
  inputs: readonly Endpoint[];
  output: Endpoint;
  /** `error` unless the caller reads the log. */
  logLevel?: 'error' | 'warning' | 'info';
  onLog?: (text: string) => void;
  cwd?: string;
  signal?: AbortSignal;
}

export interface FfmpegProcess {
  stdin: Writable;
  stdout: Readable;
  /** Settles when the process is gone: with the end of its log, or with an FfmpegError or the signal's reason. */
  done: Promise<string>;
  kill(): void;
}

export class FfmpegError extends JobError {
  constructor(
    ending: string,
    readonly log: string,
  ) {
    const lines = [...new Set(log.trim().split('\n'))].map((line) => line.replace(/^(\[[^\]]*\] *)+/, ''));
    super([`ffmpeg ${ending}`, lines.slice(-3).join('; ')].filter(Boolean).join(': '));
  }
}

const LOG_TAIL_LENGTH = 16_384;

export function ffmpegPath(): string {
  const named = process.env.FFMPEG_PATH || 'ffmpeg';
  return basename(named) === named ? named : resolve(named);
}

/** Keeps a path a path: without the prefix, `a:b.mp3` names a protocol and `-x.mp3` an option. */
export function fileUrl(path: string): string {
  return `file:${resolve(path)}`;
}

export function missingFfmpeg(cause: unknown): SetupError {
  const fix = process.env.FFMPEG_PATH ? 'Correct or unset FFMPEG_PATH.' : 'Run `swagmusic doctor --fix` to install it.';
  return new SetupError(`Cannot run ffmpeg as "${ffmpegPath()}". ${fix}`, { cause });
}

export async function startFfmpeg({
  inputs,
  output,
  logLevel = 'error',
  onLog,
  cwd,
  signal,
}: FfmpegCall): Promise<FfmpegProcess> {
  signal?.throwIfAborted();
  const command = ffmpeg({ stdoutLines: 1, cwd }).setFfmpegPath(ffmpegPath());
  // The wrapper's own check starts ffmpeg twice more and misreads the lists of newer versions.
  Object.assign(command, { _checkCapabilities: (proceed: () => void) => proceed() });
  // Options go as separate arguments, at least two of them: the wrapper splits an array's items at spaces.
  for (const input of inputs) command.input(input.url).inputOptions('-v', logLevel, ...(input.options ?? []));
  command.output(output.url).outputOptions('-hide_banner', '-nostats', '-nostdin', '-y', ...(output.options ?? []));
  return new Promise<FfmpegProcess>((started, failed) => {
    // At once, since a failure to start is reported before any promise can settle.
    command.on('start', () => {
      const child = (command as unknown as { ffmpegProc: ChildProcessWithoutNullStreams }).ffmpegProc;
      if (onLog) child.stderr.on('data', onLog);
      started(supervise(child, signal));
    });
    command.on('error', failed).run();
  });
}

export async function runFfmpeg(call: FfmpegCall): Promise<string> {
  return (await startFfmpeg(call)).done;
}

function supervise(child: ChildProcessWithoutNullStreams, signal?: AbortSignal): FfmpegProcess {
  const kill = (): void => void child.kill('SIGKILL');
  let log = '';
  // The wrapper would turn all output into text, at a cost, and take it from under the caller.
  child.stdout.removeAllListeners('data').pause();
  // Its handler for a failure to start throws.
  child.removeAllListeners('error');
  child.stderr.on('data', (text: string) => {
    log = (log + text).slice(-LOG_TAIL_LENGTH);
  });
  // A broken pipe means that the process has died, and `done` says why.
  child.stdin.on('error', () => {});
  signal?.addEventListener('abort', kill);
  if (signal?.aborted) kill();
  const done = new Promise<string>((succeed, fail) => {
    child.on('error', (error) => fail(missingFfmpeg(error)));
    child.on('close', (status, killedBy) => {
      signal?.removeEventListener('abort', kill);
      if (signal?.aborted) fail(signal.reason);
      else if (status === 0) succeed(log);
      else fail(new FfmpegError(killedBy ? `was killed by ${killedBy}` : `failed with status ${status}`, log));
    });
  });
  // Callers await `done` only after they have used the streams.
  done.catch(() => {});
  return { stdin: child.stdin, stdout: child.stdout, done, kill };
}
