import { Box3, BufferGeometry, Frustum, Group, Matrix4, Mesh, Ray, Vector3 } from 'three';
import { projectionMatrixOf, viewMatrixOf } from '../../../maths/pinhole.js';
import type { Moment } from '../../../show/moment.js';
import { LAYER, type Part, type SceneContext } from '../../part.js';
import { faceted } from '../../prop/skin.js';
import { bakeLight, blockersOf, LIGHT_KINDS, type Light } from './baking.js';
import { readLevels } from './levels.js';
import { merge } from './merging.js';
import { flatten, type Piece, type Pieces } from './pieces.js';
import { createRoomCanvas } from './room-canvas.js';

export interface Interior {
  bounds: Box3;
  /** Walls, floor and ceiling, each with what lies flat on it. They are painted in order, without a depth test. */
  shell(): Pieces[];
  /** Each is skipped when it is out of the picture. */
  furniture(): Pieces[];
  lights: Light[];
  /** Sets the colour of each kind of light. */
  lightAt(moment: Moment, colors: Record<(typeof LIGHT_KINDS)[number], Vector3>): void;
}

/** Nothing moves further than this outside the box that it rests in. */
const MOTION_MARGIN_METRES = 0.3;
/** How far a dancer's limbs reach from the hips. */
const DANCER_REACH_METRES = 1.3;

const baked = new Map<Interior, Record<'shell' | 'furniture', BufferGeometry[]>>();

/** A room is the same in every show, so a process bakes it once. */
function bakedOnce(interior: Interior): Record<'shell' | 'furniture', BufferGeometry[]> {
  const known = baked.get(interior);
  if (known) return known;
  const furniture = interior.furniture().map(flatten);
  const blockers = furniture.flatMap(blockersOf);
  const bake = (pieces: Piece[]): BufferGeometry => {
    const others = blockers.filter(({ owner }) => owner !== pieces);
    return merge(pieces, (point, normal) => bakeLight(point, normal, interior.bounds, interior.lights, others));
  };
  const result = { shell: interior.shell().map(flatten).map(bake), furniture: furniture.map(bake) };
  baked.set(interior, result);
  return result;
}

const [sight, hit, widened] = [new Ray(), new Vector3(), new Box3()];

/** Whether a box may come between the eye and a ball. */
function mayHide(box: Box3, eye: Vector3, centre: Vector3, radius: number): boolean {
  if (widened.copy(box).expandByScalar(radius).containsPoint(eye)) return true;
  sight.set(eye, hit.subVectors(centre, eye).normalize());
  return sight.intersectBox(widened, hit) !== null && hit.distanceTo(eye) < eye.distanceTo(centre);
}

/** The room is painted under all that GL draws. Furniture that may hide something gives GL its depth as well. */
export function createInterior({ material, show, pixels }: SceneContext, interior: Interior): Part {
  const settings = show.preset.stage.furniture;
  const { shell, furniture } = bakedOnce(interior);
  const chunks = [
    ...shell.map((geometry) => ({ geometry, solid: false })),
    ...furniture.map((each) => ({ geometry: settings.shading === 'flat' ? faceted(each) : each, solid: true })),
  ];
  const canvas = createRoomCanvas(pixels, chunks, settings);
  const boxes = chunks.map(({ geometry }) => new Box3().setFromArray(geometry.attributes.position.array));
  const depthOnly = material({
    vertex: 'void main() { gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0); }',
    fragment: 'void main() { gl_FragColor = vec4(1.0); }',
  });
  depthOnly.colorWrite = false;
  const screens = furniture.map(({ attributes, index }) => {
    const geometry = new BufferGeometry().setAttribute('position', attributes.position.clone());
    return Object.assign(new Mesh(geometry.setIndex(index?.clone() ?? null), depthOnly), {
      renderOrder: LAYER.scenery,
    });
  });
  const colors = { ambient: new Vector3(), window: new Vector3(), lamp: new Vector3(), accent: new Vector3() };
  const lights = LIGHT_KINDS.map((kind) => colors[kind]);
  const [frustum, view, toClip, eye, centre] = [
    new Frustum(),
    new Matrix4(),
    new Matrix4(),
    new Vector3(),
    new Vector3(),
  ];
  const hidesSomething = (box: Box3, { poses, prop }: Moment): boolean => {
    if (show.preset.confetti.mode !== 'off') return true;
    if (poses.some(({ positions: [hips] }) => mayHide(box, eye, hips, DANCER_REACH_METRES))) return true;
    // Where it floats, and where its shadow and its puddle lie.
    return (
      !!prop &&
      [prop.position[1], 0].some((y) => mayHide(box, eye, centre.fromArray(prop.position).setY(y), 0.8 * prop.size))
    );
  };
  return {
    object: new Group().add(...screens),
    paints: 'stepped',
    cover() {},
    update(moment) {
      interior.lightAt(moment, colors);
      readLevels(moment, show.score.durationSeconds, canvas.levels);
      projectionMatrixOf(moment.camera, show, toClip).multiply(viewMatrixOf(moment.camera, view));
      frustum.setFromProjectionMatrix(toClip);
      eye.setFromMatrixPosition(view.invert());
      const shown = boxes.map((box) => frustum.intersectsBox(widened.copy(box).expandByScalar(MOTION_MARGIN_METRES)));
      canvas.paint(toClip, eye, lights, moment.palette, shown);
      screens.forEach((screen, index) => {
        screen.visible = shown[shell.length + index] && hidesSomething(boxes[shell.length + index], moment);
      });
    },
  };
}
