import { existsSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { glFolder } from '../../bin/setup/gl-build.js';
import { findLibrary } from '../../bin/setup/requirements.js';

const DRIVER_FOLDERS = ['/etc/vulkan/icd.d', '/usr/local/share/vulkan/icd.d', '/usr/share/vulkan/icd.d'];
const LOADER = 'libvulkan.so.1';

const namesIn = (folder: string): string[] => (existsSync(folder) ? readdirSync(folder) : []);

export function hasGpuDevice(): boolean {
  return existsSync('/dev/nvidiactl') || namesIn('/dev/dri').some((name) => name.startsWith('renderD'));
}

/** ANGLE looks for the Vulkan loader only beside itself. */
export function linkVulkanLoader(): void {
  const link = join(glFolder(), 'build/Release', LOADER);
  if (existsSync(link)) return;
  const loader = findLibrary(LOADER);
  if (!loader) throw new Error(`${LOADER} is not installed`);
  try {
    symlinkSync(loader, link);
  } catch (error) {
    if (!existsSync(link)) throw error;
  }
}

/** The environment in which `gl` draws through Vulkan with no display: on hardware, or on Mesa's lavapipe. */
export function vulkanEnvironment(kind: 'hardware' | 'software'): NodeJS.ProcessEnv {
  const drivers = DRIVER_FOLDERS.flatMap((folder) =>
    namesIn(folder)
      .filter((name) => name.startsWith('lvp_') === (kind === 'software'))
      .map((name) => join(folder, name)),
  );
  if (drivers.length === 0) throw new Error(`no ${kind} Vulkan driver is installed`);
  linkVulkanLoader();
  return {
    ANGLE_DEFAULT_PLATFORM: 'vulkan',
    VK_ICD_FILENAMES: drivers.join(':'),
    DISPLAY: undefined,
    WAYLAND_DISPLAY: undefined,
  };
}
