import { useFrame } from '@react-three/fiber';
import { ThreeCanvas } from '@remotion/three';
import { type ReactElement, useLayoutEffect } from 'react';
import { Composition, continueRender, delayRender, registerRoot, staticFile, useCurrentFrame } from 'remotion';
import { createShowScene } from '../../src/scene/show-scene.js';
import { createPerformance } from '../../src/show/performance.js';
import type { Show } from '../../src/show/show.js';

/** JSON in which each typed array is `{ typed: 'Uint8Array', values: [...] }`. */
function revive(_key: string, value: { typed?: 'Uint8Array'; values: number[] } | null): unknown {
  return value?.typed ? globalThis[value.typed].from(value.values) : value;
}

const loading = delayRender('loading the show');
const download = (name: string): Promise<Response> => fetch(staticFile(name));
const show: Show = JSON.parse(await (await download('show.json')).text(), revive);
const performance = createPerformance(show);
const stage = createShowScene(
  performance,
  await WebAssembly.compile(await (await download('pixels.wasm')).arrayBuffer()),
);

function Stage(): null {
  const frame = useCurrentFrame();
  useLayoutEffect(() => stage.update(performance.momentAt(frame / 30)), [frame]);
  useFrame(({ gl }) => gl.render(stage.scene, stage.camera), 1);
  return null;
}

/** Without antialiasing or glow, both of which would only slow Remotion further. */
function Video(): ReactElement {
  return (
    <ThreeCanvas width={show.width} height={show.height} gl={{ antialias: false, alpha: false }}>
      <Stage />
    </ThreeCanvas>
  );
}

const frameCount = Math.floor(show.score.durationSeconds * 30);
registerRoot(() => (
  <Composition
    id="show"
    component={Video}
    width={show.width}
    height={show.height}
    fps={30}
    durationInFrames={frameCount}
  />
));
continueRender(loading);
