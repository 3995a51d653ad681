import { type Box3, type IUniform, Matrix3, Vector2, Vector3 } from 'three';
import { createAmounts } from '../deform/amounts.js';
import { DEFORM_GLSL, PUDDLE_REACH } from '../deform/formulas.js';
import { lullsInSong, lullsInVisits, type Stretch } from '../deform/lulls.js';
import { MOST_RIPPLES } from '../deform/ripples.js';
import type { Axis } from '../deform/settings.js';
import type { Moment } from '../show/moment.js';
import type { SceneContext } from './part.js';

export interface Deformation {
  /** Vertex GLSL that defines `void deform(inout vec3 position, inout vec3 normal)`. It does nothing for a target that the preset leaves alone. */
  glsl: string;
  uniforms: Record<string, IUniform>;
  /** When breaks melt it. */
  lulls: Stretch[];
  /**
   * `bounds` is the box that the undeformed object fills, in the space in which `deform` is called, where the floor
   * is y = 0. Returns how far it has melted, from 0 to 1.
   */
  update(moment: Moment, bounds: Box3): number;
  /** Widens a box about the object's centre to hold all that the last update makes of what is in it. */
  widen(box: Box3): void;
}

/** Each swaps its axis with y. */
const FRAMES = {
  x: new Matrix3(0, 1, 0, 1, 0, 0, 0, 0, 1),
  y: new Matrix3(),
  z: new Matrix3(1, 0, 0, 0, 0, 1, 0, 1, 0),
};
/** A flat object counts as this thick, as a share of its size, so that nothing is divided by zero. */
const LEAST_THICKNESS = 0.02;

function resolve(axis: Axis, { x, y, z }: Vector3): keyof typeof FRAMES {
  if (axis !== 'longest') return axis;
  return y >= x && y >= z ? 'y' : x >= z ? 'x' : 'z';
}

export function createDeformation(
  { show, plan, clock }: Pick<SceneContext, 'show' | 'plan' | 'clock'>,
  target: 'prop' | 'cast',
): Deformation {
  const { score, preset, loop } = show;
  const { targets, wave, ripple, melt } = preset.deformers;
  if (!targets.includes(target) || !(wave.enabled || ripple.enabled || melt.enabled))
    return {
      glsl: 'void deform(inout vec3 position, inout vec3 normal) {}\n',
      uniforms: {},
      lulls: [],
      update: () => 0,
      widen() {},
    };
  const guest = target === 'prop' && preset.prop.appears === 'guest';
  const lulls = guest ? lullsInVisits(plan.visits) : lullsInSong(score);
  const amountsAt = createAmounts(preset.deformers, { score, clock, lulls }, loop);
  const uniforms = {
    uDeformCentre: { value: new Vector3() },
    uHalfSize: { value: new Vector3() },
    uDeformSize: { value: 1 },
    uWaveFrame: { value: FRAMES.y },
    uRippleFrame: { value: FRAMES.y },
    uMeltFrame: { value: FRAMES.y },
    uWaveAmplitude: { value: 0 },
    uWavePhase: { value: 0 },
    uWaveCrests: { value: wave.crests },
    uRipples: { value: Array.from({ length: MOST_RIPPLES }, () => new Vector2()) },
    uRippleWidth: { value: ripple.width },
    uMelt: { value: 0 },
    uMeltFloor: { value: 0 },
  };
  return {
    glsl: DEFORM_GLSL,
    uniforms,
    lulls,
    update({ seconds }, bounds) {
      const amounts = amountsAt(seconds);
      const centre = bounds.getCenter(uniforms.uDeformCentre.value);
      const half = bounds.getSize(uniforms.uHalfSize.value);
      const size = Math.max(half.x, half.y, half.z, 1e-6);
      half.clampScalar(size * LEAST_THICKNESS, size).divideScalar(2);
      const meltAxis = resolve(melt.axis, half);
      uniforms.uDeformSize.value = size;
      uniforms.uWaveFrame.value = FRAMES[resolve(wave.axis, half)];
      uniforms.uRippleFrame.value = FRAMES[resolve(ripple.axis, half)];
      uniforms.uMeltFrame.value = FRAMES[meltAxis];
      uniforms.uWaveAmplitude.value = amounts.wave.amplitude;
      uniforms.uWavePhase.value = amounts.wave.phase;
      uniforms.uRipples.value.forEach((slot, index) => {
        slot.set(amounts.ripples[index]?.progress ?? 0, amounts.ripples[index]?.amplitude ?? 0);
      });
      uniforms.uMelt.value = amounts.melt;
      uniforms.uMeltFloor.value = meltAxis === 'y' ? -centre.y : -half[meltAxis];
      return amounts.melt;
    },
    widen(box) {
      const { uDeformCentre, uDeformSize, uRipples, uWaveAmplitude, uMelt, uMeltFrame, uMeltFloor } = uniforms;
      const swell = uRipples.value.reduce((sum, { y: amplitude }) => sum + Math.abs(amplitude), 0);
      const across = new Vector3(swell, 0, swell).applyMatrix3(uniforms.uRippleFrame.value);
      box.expandByVector(box.getSize(new Vector3()).multiply(across).divideScalar(2));
      box.expandByScalar(Math.abs(uWaveAmplitude.value) * uDeformSize.value);
      for (const side of uMelt.value > 0 ? [-1, 1] : []) {
        const corner = new Vector3(side * PUDDLE_REACH.across, side * PUDDLE_REACH.up, side * PUDDLE_REACH.across);
        corner.multiplyScalar(uDeformSize.value).y += uMeltFloor.value;
        box.expandByPoint(corner.applyMatrix3(uMeltFrame.value).add(uDeformCentre.value));
      }
    },
  };
}
