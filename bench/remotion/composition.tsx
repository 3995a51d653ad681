import { useFrame } from '@react-three/fiber';
import { ThreeCanvas } from '@remotion/three';
import { type ReactElement, useLayoutEffect } from 'react';
import {
  Composition,
  cancelRender,
  continueRender,
  delayRender,
  registerRoot,
  staticFile,
  useCurrentFrame,
} from 'remotion';
import { createPixelWorkspace } from '../../src/scene/pixel-kernel.js';
import { createShowScene, type ShowScene } from '../../src/scene/show-scene.js';
import { createPerformance, type Performance } from '../../src/show/performance.js';

/** JSON in which each typed array is `{ typed: 'Uint8Array', values: [...] }`. */
function revive(_key: string, value: { typed?: 'Uint8Array'; values: number[] } | null): unknown {
  return value?.typed ? globalThis[value.typed].from(value.values) : value;
}

const download = (name: string): Promise<Response> => fetch(staticFile(name));

let performance: Performance;
let stage: ShowScene;

function Stage(): null {
  const frame = useCurrentFrame();
  useLayoutEffect(() => stage.update(performance.momentAt(frame / 30)), [frame]);
  useFrame(({ gl }) => gl.render(stage.scene, stage.camera), 1);
  return null;
}

/** Without antialiasing or glow, both of which would only slow Remotion further. */
function Video(): ReactElement {
  const { width, height } = performance.show;
  return (
    <ThreeCanvas width={width} height={height} gl={{ antialias: false, alpha: false }}>
      <Stage />
    </ThreeCanvas>
  );
}

function Root(): ReactElement {
  const { width, height, score } = performance.show;
  return (
    <Composition
      id="show"
      component={Video}
      width={width}
      height={height}
      fps={30}
      durationInFrames={Math.floor(score.durationSeconds * 30)}
    />
  );
}

async function register(): Promise<void> {
  performance = createPerformance(JSON.parse(await (await download('show.json')).text(), revive));
  const kernel = await WebAssembly.compile(await (await download('pixels.wasm')).arrayBuffer());
  stage = createShowScene(performance, createPixelWorkspace(kernel, performance.show));
  registerRoot(Root);
}

const loading = delayRender('loading the show');
register().then(() => continueRender(loading), cancelRender);
