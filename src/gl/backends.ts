import { InputError, messageOf, SetupError, SwagmusicError } from '../errors.js';
import { startPrivateDisplay } from './private-display.js';
import { hasGpuDevice, vulkanEnvironment } from './vulkan.js';

/** A way to a GL context: the environment for processes that draw. */
export interface Backend {
  name: BackendName;
  description: string;
  environment: NodeJS.ProcessEnv;
  stop?(): Promise<void>;
}

interface Route {
  description: string;
  worthTrying(): boolean;
  open(): Promise<Pick<Backend, 'environment' | 'stop'>>;
}

const onLinux = (): boolean => process.platform === 'linux';

/** In the order in which they are tried. */
const ROUTES = {
  native: {
    description: "the system's own display",
    worthTrying: () => !onLinux() || Boolean(process.env.DISPLAY),
    open: async () => ({ environment: {} }),
  },
  gpu: {
    description: 'a GPU through Vulkan, with no display',
    worthTrying: () => onLinux() && hasGpuDevice(),
    open: async () => ({ environment: vulkanEnvironment('hardware') }),
  },
  llvmpipe: {
    description: "Mesa's llvmpipe on a private Xvfb display",
    worthTrying: onLinux,
    async open() {
      const { name, stop } = await startPrivateDisplay();
      return { environment: { DISPLAY: name, LIBGL_ALWAYS_SOFTWARE: '1', ANGLE_DEFAULT_PLATFORM: 'gl' }, stop };
    },
  },
  lavapipe: {
    description: "Mesa's lavapipe through Vulkan, with no display",
    worthTrying: onLinux,
    open: async () => ({ environment: vulkanEnvironment('software') }),
  },
} satisfies Record<string, Route>;

export type BackendName = keyof typeof ROUTES;

function routesToTry(): BackendName[] {
  const names = Object.keys(ROUTES) as BackendName[];
  const wanted = process.env.SWAGMUSIC_GL;
  if (!wanted) return names.filter((name) => ROUTES[name].worthTrying());
  if (Object.hasOwn(ROUTES, wanted)) return [wanted as BackendName];
  throw new InputError(`SWAGMUSIC_GL cannot be "${wanted}". Choose from ${names.join(', ')}, or unset it.`);
}

/** The first back end on which `attempt` succeeds, with what it gave. */
export async function findBackend<T>(attempt: (backend: Backend) => Promise<T>): Promise<[Backend, T]> {
  const failures: string[] = [];
  for (const name of routesToTry()) {
    let backend: Backend | undefined;
    try {
      backend = { name, description: ROUTES[name].description, ...(await ROUTES[name].open()) };
      return [backend, await attempt(backend)];
    } catch (error) {
      await backend?.stop?.();
      // These have nothing to do with the route.
      if (error instanceof SwagmusicError && error.code === 'setup') throw error;
      failures.push(`${name}: ${messageOf(error)}`);
    }
  }
  throw new SetupError(`No GL back end works (${failures.join('; ')}). Run \`swagmusic doctor --fix\`.`);
}
