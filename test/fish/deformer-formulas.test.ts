import * as THREE from 'three';
import { afterAll, expect, test } from 'vitest';
import { findBackend } from '../../src/gl/backends.js';
import { createHeadlessRenderer } from '../../src/gl/context.js';
import { createDeformation } from '../../src/scene/deformation.js';
import { createBeatClock } from '../../src/score/beat-clock.js';
import { presetSchema } from '../../src/show/preset.js';
import { syntheticScore } from '../support/synthetic-score.js';

const [backend, renderer] = await findBackend(({ environment }) => {
  Object.assign(process.env, JSON.parse(JSON.stringify(environment)));
  return createHeadlessRenderer();
});
afterAll(() => backend.stop?.());

const score = syntheticScore();
/** Two metres long, one high and one deep, a metre above the floor. */
const BOX = new THREE.Box3(new THREE.Vector3(-1, 1, -0.5), new THREE.Vector3(1, 2, 0.5));
const target = new THREE.WebGLRenderTarget(1, 1, { type: THREE.FloatType });
const OFF = { enabled: false };

/** Runs the product's own vertex shader code on one point. */
function deformer(deformers, seconds = 0, kind = 'prop', bounds = BOX) {
  const preset = presetSchema.parse({ deformers: { wave: OFF, ripple: OFF, melt: OFF, ...deformers } });
  const context = { show: { score, preset }, plan: { visits: [] }, clock: createBeatClock(score) };
  const deformation = createDeformation(context, kind);
  deformation.update({ seconds }, bounds);
  const uniforms = { ...deformation.uniforms, uPoint: {}, uNormal: {}, uWantNormal: {} };
  const material = new THREE.ShaderMaterial({
    uniforms,
    vertexShader: `${deformation.glsl}
      uniform vec3 uPoint, uNormal; uniform float uWantNormal; flat out vec3 vResult;
      void main() {
        vec3 point = uPoint, facing = uNormal;
        deform(point, facing);
        vResult = uWantNormal > 0.5 ? facing : point;
        gl_Position = vec4(position, 1.0);
      }`,
    fragmentShader: 'flat in vec3 vResult; void main() { gl_FragColor = vec4(vResult, 1.0); }',
  });
  const mesh = new THREE.Mesh(new THREE.PlaneGeometry(2, 2), material);
  mesh.frustumCulled = false;
  const read = (point, normal, wantNormal) => {
    uniforms.uPoint.value = point;
    uniforms.uNormal.value = normal;
    uniforms.uWantNormal.value = wantNormal;
    renderer.setRenderTarget(target);
    renderer.render(mesh, new THREE.Camera());
    const result = new Float32Array(4);
    renderer.readRenderTargetPixels(target, 0, 0, 1, 1, result);
    return [...result.subarray(0, 3)];
  };
  return { at: (point) => read(point, [0, 0, 1], 0), normalAt: (point, normal) => read(point, normal, 1) };
}

const near = (values, digits = 3) => values.map((value) => expect.closeTo(value, digits));
const WAVE = { amplitude: 0.1, speed: 1, crests: 1 };
const RIPPLE = { amplitude: 0.5, speed: 1, width: 0.1 };

test('a wave moves width and depth by a sine of height plus time', () => {
  expect(deformer({ wave: WAVE }).at([0.3, 1.5, 0])).toEqual(near([0.3, 1.5, 0.2]));
  expect(deformer({ wave: WAVE }).at([0.3, 2, 0])).toEqual(near([0.5, 2, 0]));
  expect(deformer({ wave: WAVE }, 0.25).at([0.3, 1.5, 0])).toEqual(near([0.5, 1.5, 0]));
  expect(deformer({ wave: WAVE }, 36_000.25).at([0.3, 1.5, 0])).toEqual(near([0.5, 1.5, 0]));
});

test('a wave along x moves height and depth', () => {
  expect(deformer({ wave: { ...WAVE, axis: 'x' } }).at([0.5, 1.5, 0])).toEqual(near([0.5, 1.7, 0]));
});

test('a ripple is a Gaussian swelling that travels down the longest side', () => {
  const halfway = deformer({ ripple: RIPPLE }, 0.5);
  expect(halfway.at([0, 1.9, 0.2])).toEqual(near([0, 2.1, 0.3]));
  expect(halfway.at([0.2, 1.5, 0.2])).toEqual(near([0.2, 1.5, 0.2 * (1 + 0.5 * Math.exp(-0.5))]));
  expect(halfway.at([1, 1.9, 0.2])).toEqual(near([1, 1.9, 0.2]));
  expect(deformer({ ripple: RIPPLE }, 1 / 3).at([0.5, 1.5, 0.2])).toEqual(near([0.5, 1.5, 0.3]));
});

test('deformers stack', () => {
  expect(deformer({ wave: WAVE, ripple: RIPPLE }, 0.5).at([0, 1.5, 0.2])).toEqual(near([0, 1.5, 0.1]));
});

test('normals follow the slope of the surface', () => {
  // Here z = 0.2 cos(pi (y - 1.5)), whose slope is -0.2 pi.
  const slope = 0.2 * Math.PI;
  const expected = [0, slope, 1].map((part) => part / Math.hypot(slope, 1));
  expect(deformer({ wave: WAVE }).normalAt([0, 2, 0], [0, 0, 1])).toEqual(near(expected, 2));
  expect(deformer({ melt: { amplitude: 0, speed: 0 } }).normalAt([0, 2, 0], [0, 1, 0])).toEqual(near([0, 1, 0]));
});

test('a melt lets the bottom go first, and ends in a puddle on the floor', () => {
  const melted = (amplitude) => deformer({ melt: { amplitude, speed: 0 } });
  expect(melted(0).at([0.4, 1.2, 0.1])).toEqual(near([0.4, 1.2, 0.1]));
  const early = melted(0.3);
  expect(early.at([0, 2, 0])).toEqual(near([0, 2, 0]));
  // smoothstep(0.3 * 1.45 - 0.035 * (1 + sin 1)) = 0.3102 of the way from 1 m down to the puddle's underside, at 0.01 m.
  expect(early.at([0, 1, 0])[1]).toBeCloseTo(1 - 0.3102 * 0.99, 3);
  const puddle = melted(1);
  expect(puddle.at([0, 2, 0])[1]).toBeCloseTo(2 * (0.03 + 0.085 + 0.006), 3);
  for (const x of [-1, 0, 1])
    for (const y of [1, 2])
      for (const z of [-0.5, 0.5]) expect(puddle.at([x, y, z])[1]).toSatisfy((h) => h > 0 && h < 0.25);
});

test('a puddle is round whatever melted, and waves do not fray it', () => {
  const melt = { amplitude: 1, speed: 0 };
  const [still, waving] = [deformer({ melt }), deformer({ melt, wave: WAVE })];
  for (const x of [-1, -0.4, 0, 0.7, 1]) {
    const [across, , deep] = still.at([x, 1.5, 0.5]);
    expect(Math.hypot(across / 1.2, deep / 1.04)).toSatisfy((radius) => radius > 0.9 && radius < 1.15);
    expect(waving.at([x, 1.5, 0.5])).toEqual(near(still.at([x, 1.5, 0.5])));
  }
});

test('a flat logo melts to a puddle with an area, facing up', () => {
  const flat = new THREE.Box3(new THREE.Vector3(-1, 1, 0), new THREE.Vector3(1, 2, 0));
  const puddle = deformer({ melt: { amplitude: 1, speed: 0 } }, 0, 'prop', flat);
  expect(puddle.at([0, 1, 0])[2] - puddle.at([0, 2, 0])[2]).toBeGreaterThan(1.5);
  expect(puddle.normalAt([0.1, 1.5, 0], [0, 0, 1])[1]).toBeGreaterThan(0.9);
});

test('the dancer is deformed only when the preset says so', () => {
  expect(deformer({ wave: WAVE }, 0, 'cast').at([0, 1.5, 0])).toEqual([0, 1.5, 0]);
  expect(deformer({ wave: WAVE, targets: ['cast'] }, 0, 'cast').at([0, 1.5, 0])).toEqual(near([0, 1.5, 0.2]));
});
