import { Box3, Group, Matrix4, Vector3 } from 'three';
import { viewMatrixOf } from '../../maths/pinhole.js';
import { lerp, wrap } from '../../maths/scalar.js';
import { createDeformation } from '../deformation.js';
import { paintColor } from '../lighting.js';
import type { Part, SceneContext } from '../part.js';
import { createFishModel } from './fish.js';
import { createShadow } from './shadow.js';
import { createSkin } from './skin.js';
import { createSurroundings } from './surroundings.js';
import { createSwimming } from './swimming.js';

/** The fish, or the user's mesh in its place. It turns with the camera, so that it is mostly seen from its side. */
export function createProp(context: SceneContext): Part {
  const { show, floorGloss } = context;
  const { ambient, diffuse, specular, color } = show.preset.prop.material;
  const { surfaces, solid, extent } = show.assets.prop ?? createFishModel();
  const deformation = createDeformation(context, 'prop');
  const swimAt = createSwimming(show, deformation.lulls);
  const surroundings = createSurroundings(['room', 'lofi'].includes(show.preset.stage.kind));
  const uniforms = {
    uSize: { value: 1 },
    uLift: { value: 0 },
    uSwim: { value: show.assets.prop ? 0 : 1 },
    uStroke: { value: 0 },
    uTerms: { value: new Vector3(ambient, diffuse, specular) },
    uTint: { value: new Vector3() },
    uSurroundings: { value: surroundings.texture },
  };
  const object = new Group().add(...surfaces.map((each) => createSkin(context, each, solid, deformation, uniforms)));
  const shadow = floorGloss === undefined ? undefined : createShadow(context);
  if (shadow) object.add(shadow);
  const sides = new Vector3();
  const [bounds, lift, eye, view] = [new Box3(), new Vector3(), new Vector3(), new Matrix4()];
  return {
    object,
    update(moment) {
      const { prop, seconds, camera, music } = moment;
      object.visible = prop !== undefined;
      if (!prop) return;
      const { yaw, drift, bob, scale } = swimAt(seconds, prop);
      const [x, y, z] = prop.position;
      eye.setFromMatrixPosition(viewMatrixOf(camera, view).invert());
      const azimuth = Math.atan2(eye.x - x, eye.z - z);
      object.position.set(x + drift * prop.size * Math.cos(azimuth), 0, z - drift * prop.size * Math.sin(azimuth));
      object.rotation.y = azimuth + yaw;
      const size = prop.size * scale;
      lift.y = y + bob * prop.size;
      bounds.setFromCenterAndSize(lift, sides.fromArray(extent).multiplyScalar(size));
      const melt = deformation.update(moment, bounds);
      uniforms.uSize.value = size;
      uniforms.uLift.value = lift.y;
      // One stroke of the tail takes two pulses.
      uniforms.uStroke.value = 2 * Math.PI * wrap(music.pulseCount / 2);
      surroundings.update(moment);
      paintColor(color, moment, uniforms.uTint.value);
      shadow?.scale.set(size * lerp(extent[0] / 2 + 0.12, 0.7, melt), 1, size * lerp(extent[2] / 2 + 0.14, 0.5, melt));
    },
  };
}
