import { execFile } from 'node:child_process';
import { access, constants, mkdir } from 'node:fs/promises';
import { promisify } from 'node:util';
import { buildGl, glIsBuilt } from '../bin/setup/gl-build.js';
import { FFMPEG, TO_RUN } from '../bin/setup/requirements.js';
import { installCommand, installMissing } from '../bin/setup/system-packages.js';
import { messageOf, SetupError } from './errors.js';
import { ffmpegPath } from './ffmpeg/run.js';
import { createStudio, using } from './jobs/studio.js';
import { cacheFolder } from './system/cache.js';
import { defaultJobs } from './system/capacity.js';
import { explainFileError } from './system/file-errors.js';

export interface Finding {
  name: string;
  /** `note` is something amiss that does not stop a render. */
  status: 'ok' | 'note' | 'missing';
  detail: string;
  fix?: string;
}

const OLDEST_FFMPEG = 5.1;

async function examineFfmpeg(): Promise<Finding> {
  const { name } = FFMPEG;
  const fix = process.env.FFMPEG_PATH ? 'correct or unset FFMPEG_PATH' : installCommand([FFMPEG]);
  const banner = await promisify(execFile)(ffmpegPath(), ['-version']).then(
    ({ stdout }) => stdout,
    () => '',
  );
  const version = /version n?(\S+)/.exec(banner)?.[1];
  if (!version) return { name, status: 'missing', detail: `cannot run "${ffmpegPath()}"`, fix };
  const another = `install ffmpeg ${OLDEST_FFMPEG} or later with libx264, or set FFMPEG_PATH to one`;
  if (Number.parseFloat(version) < OLDEST_FFMPEG)
    return { name, status: 'missing', detail: `${version} is too old`, fix: another };
  if (!banner.includes('--enable-libx264'))
    return { name, status: 'missing', detail: `${version} has no libx264`, fix: another };
  return { name, status: 'ok', detail: version };
}

async function examineBackend(): Promise<Finding> {
  const name = 'GL back end';
  try {
    const backend = await using(createStudio(1), (studio) => studio.backend());
    return { name, status: 'ok', detail: `${backend.name}: ${backend.description}` };
  } catch (error) {
    return { name, status: 'missing', detail: messageOf(error).replace(/ Run `.*/, '') };
  }
}

async function examineCache(): Promise<Finding> {
  try {
    await mkdir(cacheFolder(), { recursive: true });
    await access(cacheFolder(), constants.W_OK);
    return { name: 'cache', status: 'ok', detail: cacheFolder() };
  } catch (error) {
    const fix = 'set SWAGMUSIC_CACHE_DIR to a folder that you can write to';
    return { name: 'cache', status: 'note', detail: `${cacheFolder()}: ${explainFileError(error)}`, fix };
  }
}

/** What this machine has and lacks, each lack with its fix. */
export async function examine(): Promise<Finding[]> {
  const built = glIsBuilt();
  const [ffmpeg, backend, cache] = await Promise.all([examineFfmpeg(), examineBackend(), examineCache()]);
  const packages = TO_RUN.filter((requirement) => requirement !== FFMPEG).map((requirement): Finding => {
    const { name, purpose: detail, present } = requirement;
    return present()
      ? { name, status: 'ok', detail }
      : { name, status: backend.status === 'ok' ? 'note' : 'missing', detail, fix: installCommand([requirement]) };
  });
  const gl: Finding = built
    ? { name: 'gl', status: 'ok', detail: 'built for this Node' }
    : { name: 'gl', status: 'missing', detail: 'not built for this Node', fix: 'swagmusic doctor --fix' };
  const jobs: Finding = { name: 'jobs', status: 'ok', detail: `${defaultJobs()} at 1080p` };
  return [{ name: 'Node', status: 'ok', detail: process.versions.node }, ffmpeg, ...packages, gl, backend, cache, jobs];
}

/** Installs the missing system packages and builds `gl`, showing each command on standard error. */
export async function mend(): Promise<void> {
  try {
    await installMissing(TO_RUN, true);
    if (!glIsBuilt()) await buildGl(true);
  } catch (cause) {
    throw new SetupError(messageOf(cause), { cause });
  }
}
