import { InputError, SetupError } from '../errors.js';
import { FfmpegError, ffmpegPath } from '../ffmpeg/run.js';
import { hashOf } from '../system/cache.js';
import type { Codec } from './containers.js';
import { encodersFor, type Hardware } from './encoders.js';
import { type Encoding, encoderOptions, pipedFormat } from './encoding.js';
import { encodeFrames } from './segment-encoder.js';

/** The smallest picture that every hardware encoder accepts. */
const TRIAL_SIZE = { width: 256, height: 256 };
const fingerprints = new Map<string, Promise<string>>();

/**
 * Encodes one small frame, which proves that the encoder works here, and gives a fingerprint of the result: its
 * stream headers and the library's version. Segments are joined only if their fingerprints are the same.
 */
export function encoderFingerprint(encoding: Encoding): Promise<string> {
  const trial: Encoding = { ...encoding, ...TRIAL_SIZE, transport: 'raw' };
  const key = hashOf(ffmpegPath(), trial);
  let fingerprint = fingerprints.get(key);
  if (!fingerprint) {
    const frame = new Uint8Array(trial.width * trial.height * (pipedFormat(trial) === 'rgba' ? 4 : 1.5)).fill(128);
    const output = { url: 'pipe:1', options: [...encoderOptions(trial), '-flags', '+global_header', '-f', 'framecrc'] };
    fingerprint = encodeFrames([frame], trial, output).then((report) =>
      hashOf(report.match(/^#(software|extradata).*/gm)),
    );
    fingerprints.set(key, fingerprint);
    fingerprint.catch(() => fingerprints.delete(key));
  }
  return fingerprint;
}

/** The first encoder for the codec that works with this ffmpeg on this machine. */
export async function chooseEncoder(
  wanted: Omit<Encoding, 'encoder'>,
  codec: Codec,
  hardware?: Hardware,
): Promise<{ encoding: Encoding; fingerprint: string }> {
  const names = encodersFor(codec, hardware);
  if (names.length === 0)
    throw new InputError(`--encoder ${hardware} cannot make ${codec}. Choose another codec, or leave --encoder out.`);
  let failure: FfmpegError | undefined;
  for (const encoder of names) {
    const encoding = { ...wanted, encoder };
    try {
      return { encoding, fingerprint: await encoderFingerprint(encoding) };
    } catch (error) {
      if (!(error instanceof FfmpegError)) throw error;
      failure = error;
    }
  }
  const lacking = /Unknown encoder|Unrecognized option/.test(failure?.log ?? '');
  if (!lacking && !hardware)
    throw new SetupError(`A trial of ${names[0]} failed (${failure?.message}). Run \`swagmusic doctor\`.`);
  const reason = lacking
    ? `This ffmpeg has no ${names.join(' or ')}`
    : `${names[0]} does not work here (${failure?.message})`;
  throw new InputError(
    `${reason}. ${hardware ? 'Leave --encoder out' : 'Choose another --codec'}, or set FFMPEG_PATH to another ffmpeg.`,
  );
}
