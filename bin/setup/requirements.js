// Runs before any npm package is installed, so it is plain JavaScript that imports only from Node.
import { spawnSync } from 'node:child_process';
import { accessSync, constants, existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/**
 * @typedef {'apt' | 'dnf' | 'brew' | 'winget'} Manager
 * @typedef {object} Requirement
 * @property {string} name
 * @property {string} purpose
 * @property {() => boolean} present
 * @property {Partial<Record<Manager, string>>} packages What to install, by package manager.
 */

const LIBRARY_FOLDERS = ['/usr/lib/x86_64-linux-gnu', '/usr/lib/aarch64-linux-gnu', '/usr/lib64', '/usr/lib'];
const ON_LINUX = process.platform === 'linux';

/** @type {(program: string) => string | undefined} */
export const findProgram = (program) =>
  (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, process.platform === 'win32' ? `${program}.exe` : program))
    .find((path) => {
      try {
        accessSync(path, constants.X_OK);
        return true;
      } catch {
        return false;
      }
    });

/** @type {(name: string) => string | undefined} */
export const findLibrary = (name) =>
  LIBRARY_FOLDERS.map((folder) => join(folder, name)).find((path) => existsSync(path));

/** @type {(...programs: string[]) => () => boolean} */
const programs =
  (...names) =>
  () =>
    names.every(findProgram);

/** @type {(...names: string[]) => () => boolean} */
const libraries =
  (...names) =>
  () =>
    names.every(findLibrary);

/** @type {(language: string) => boolean} */
const hasFontFor = (language) => Boolean(spawnSync('fc-list', [`:lang=${language}`]).stdout?.length);

/** @type {Requirement} */
export const FFMPEG = {
  name: 'ffmpeg',
  purpose: 'decodes and encodes',
  present: () => Boolean(process.env.FFMPEG_PATH) || programs('ffmpeg')(),
  packages: { apt: 'ffmpeg', dnf: 'ffmpeg', brew: 'ffmpeg', winget: 'Gyan.FFmpeg' },
};

/** @type {Requirement[]} */
const LINUX_DRAWING = [
  {
    name: 'Xvfb',
    purpose: 'a private display, where there is no other',
    present: programs('Xvfb'),
    packages: { apt: 'xvfb', dnf: 'xorg-x11-server-Xvfb' },
  },
  {
    name: 'Mesa',
    purpose: 'draws without a GPU',
    present: libraries('libGL.so.1', 'libGLX_mesa.so.0', 'dri/swrast_dri.so', 'libXext.so.6'),
    packages: { apt: 'libgl1 libglx-mesa0 libgl1-mesa-dri libxext6', dnf: 'mesa-libGL mesa-dri-drivers libXext' },
  },
  {
    name: 'ALSA',
    purpose: 'loaded by the synthesiser of the demo song and the click track',
    present: libraries('libasound.so.2'),
    // The library's own package has different names in Debian 12 and 13; this one depends on either.
    packages: { apt: 'libasound2-dev', dnf: 'alsa-lib' },
  },
];

/** What rendering needs. */
export const TO_RUN = [FFMPEG, ...(ON_LINUX ? LINUX_DRAWING : [])];

/** @type {Requirement[]} */
export const TO_BUILD_GL = ON_LINUX
  ? [
      {
        name: 'compiler',
        purpose: 'builds the package `gl`',
        present: programs('python3', 'make', 'g++'),
        packages: { apt: 'python3 make g++', dnf: 'python3 make gcc-c++' },
      },
      {
        name: 'X11 headers',
        purpose: 'build the package `gl`',
        present: () => existsSync('/usr/include/X11/Xlib.h'),
        packages: { apt: 'libx11-dev', dnf: 'libX11-devel' },
      },
    ]
  : [];

/** @type {Requirement[]} */
export const TO_TEST = [
  {
    name: 'lavapipe',
    purpose: 'a second GL back end',
    present: () => !ON_LINUX || libraries('libvulkan.so.1', 'libvulkan_lvp.so')(),
    packages: { apt: 'libvulkan1 mesa-vulkan-drivers', dnf: 'vulkan-loader mesa-vulkan-drivers' },
  },
  {
    name: 'Redis',
    purpose: 'the queue',
    present: programs('redis-server'),
    packages: { apt: 'redis-server', dnf: 'redis', brew: 'redis' },
  },
  {
    name: 'Chromium',
    purpose: 'the preview',
    present: programs('chromium'),
    packages: { apt: 'chromium', dnf: 'chromium', brew: 'chromium' },
  },
  {
    name: 'yt-dlp',
    purpose: 'links to pages',
    present: programs('yt-dlp'),
    packages: { apt: 'yt-dlp', dnf: 'yt-dlp', brew: 'yt-dlp' },
  },
  {
    name: 'OpenSSL',
    purpose: 'a certificate for Redis',
    present: programs('openssl'),
    packages: { apt: 'openssl', dnf: 'openssl', brew: 'openssl' },
  },
  {
    name: 'ps',
    purpose: 'finding stray processes',
    present: programs('ps'),
    packages: { apt: 'procps', dnf: 'procps-ng' },
  },
  {
    name: 'fonts',
    purpose: 'other scripts and emoji',
    present: () => !ON_LINUX || ['ar', 'he', 'und-zsye'].every(hasFontFor),
    packages: {
      apt: 'fontconfig fonts-dejavu-core fonts-noto-color-emoji',
      dnf: 'fontconfig dejavu-sans-fonts google-noto-color-emoji-fonts',
    },
  },
];
