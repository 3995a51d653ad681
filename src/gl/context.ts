import type { WebGLRenderer } from 'three';
import { SetupError } from '../errors.js';
import { createRenderer } from '../scene/renderer.js';

/** A three.js renderer on a headless context, in a back end's environment. `gl` allows one thread a process to do this. */
export async function createHeadlessRenderer(environment: NodeJS.ProcessEnv = {}): Promise<WebGLRenderer> {
  // One process per core beats Mesa's own threads.
  for (const [name, value] of Object.entries({ LP_NUM_THREADS: '0', ...environment })) {
    if (value === undefined) delete process.env[name];
    else process.env[name] = value;
  }
  const { default: createContext } = await import('gl').catch((cause) => {
    throw new SetupError('The package `gl` is not built for this Node. Run `swagmusic doctor --fix`.', { cause });
  });
  // Frames go to render targets, so the context's own buffer can be tiny.
  const context: WebGL2RenderingContext | null = createContext(1, 1, { createWebGL2Context: true });
  if (!context) throw new Error('no WebGL 2 context');
  // `gl` leaves an error of its own behind when it sets up a WebGL 2 context.
  context.getError();
  const canvas = { width: 1, height: 1, style: {}, addEventListener() {}, removeEventListener() {} };
  return createRenderer({ context, canvas: canvas as unknown as HTMLCanvasElement });
}
