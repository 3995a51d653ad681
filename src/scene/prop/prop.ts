import { Box3, Group, Matrix4, Mesh, Vector3 } from 'three';
import { viewMatrixOf } from '../../maths/pinhole.js';
import { lerp, smoothstep, wrap } from '../../maths/scalar.js';
import { isIndoors } from '../../show/floor-space.js';
import type { PropModel } from '../../show/models/prop-model.js';
import { createDeformation } from '../deformation.js';
import { paintColor } from '../lighting.js';
import type { Part, SceneContext } from '../part.js';
import { fishModel } from './fish.js';
import { createShadow } from './shadow.js';
import { createSkin, faceted, geometryOf, SWIM_REACH } from './skin.js';
import { createSurroundings } from './surroundings.js';
import { createSwimming } from './swimming.js';

/** The fish, or the user's mesh in its place. It turns with the camera, so that it is mostly seen from its side. */
export function createProp(context: SceneContext): Part {
  const { show, floorGloss } = context;
  const { ambient, diffuse, specular, shading, color } = show.preset.prop.material;
  const deformation = createDeformation(context, 'prop');
  const swimAt = createSwimming(show, deformation.lulls);
  const surroundings = createSurroundings(isIndoors(show.preset.stage.kind));
  const uniforms = {
    uSize: { value: 1 },
    uLift: { value: 0 },
    uSwim: { value: show.assets.prop ? 0 : 1 },
    uFlatness: { value: 1.3 * smoothstep(0.2, 0.1, show.assets.prop?.extent[2] ?? 1) },
    uStroke: { value: 0 },
    uTerms: { value: new Vector3(ambient, diffuse, specular) },
    uTint: { value: new Vector3() },
    uSurroundings: { value: surroundings.texture },
  };
  const skins = (show.assets.prop?.surfaces ?? [undefined]).map(
    (surface) => new Mesh(undefined, createSkin(context, surface?.texture?.bitmap, deformation, uniforms)),
  );
  const object = new Group().add(...skins);
  let model: PropModel | undefined;
  // Most frames of most shows have no prop, so nothing is built until it is first seen.
  const flesh = (): PropModel => {
    const made = show.assets.prop ?? fishModel();
    made.surfaces.map(geometryOf).forEach((geometry, at) => {
      skins[at].geometry = shading === 'flat' ? faceted(geometry) : geometry;
    });
    return made;
  };
  const shadow = floorGloss === undefined ? undefined : createShadow(context);
  if (shadow) object.add(shadow);
  const sides = new Vector3();
  const [bounds, lift, eye, view] = [new Box3(), new Vector3(), new Vector3(), new Matrix4()];
  return {
    object,
    cover(coverage) {
      const box = bounds.clone().expandByScalar(uniforms.uSwim.value * SWIM_REACH * uniforms.uSize.value);
      deformation.widen(box);
      object.updateMatrix();
      coverage.addBox(box.applyMatrix4(object.matrix));
      if (shadow) coverage.addBox(box.setFromObject(shadow));
    },
    update(moment) {
      const { prop, seconds, camera, music } = moment;
      object.visible = prop !== undefined;
      if (!prop) return;
      model ??= flesh();
      const { extent } = model;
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
