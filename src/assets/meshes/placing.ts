import { Box3, Matrix4, Quaternion, Vector3 } from 'three';
import { InputError } from '../../errors.js';
import type { Triple } from '../../maths/pinhole.js';
import type { PropSettings } from '../../show/settings/prop.js';
import { NORMAL, type Soup, STRIDE } from './soup.js';

type Up = PropSettings['meshUp'];

const UP = new Vector3(0, 1, 0);

/** Lying flat: thin in height, against both of its other sides. */
function liesFlat({ x, y, z }: Vector3): boolean {
  return y <= 0.16 * Math.max(x, z) && y <= 0.6 * Math.min(x, z);
}

function uprightTurn(box: Box3, asked: Up, usual: Up): Matrix4 {
  const named = asked === 'auto' ? usual : asked;
  const up = new Vector3().setComponent('xyz'.indexOf(named.slice(-1)), named.startsWith('-') ? -1 : 1);
  const turn = new Matrix4().makeRotationFromQuaternion(new Quaternion().setFromUnitVectors(up, UP));
  const size = (): Vector3 => box.clone().applyMatrix4(turn).getSize(new Vector3());
  if (asked === 'auto' && liesFlat(size())) turn.premultiply(new Matrix4().makeRotationX(Math.PI / 2));
  // Its broad side goes to the front, which turns an animal that faced the camera to face right.
  if (size().z > 1.25 * size().x) turn.premultiply(new Matrix4().makeRotationY(Math.PI / 2));
  // Quarter turns are exact, so that a flat face stays exactly flat.
  return turn.fromArray(turn.elements.map(Math.round));
}

/** Stands a mesh upright on the origin, broad side to the front, with a longest side of 1. Returns its sides. */
export function place({ vertices }: Soup, asked: Up, usual: Up, source: string): Triple {
  const [box, point] = [new Box3(), new Vector3()];
  for (let at = 0; at < vertices.length; at += STRIDE) box.expandByPoint(point.fromArray(vertices, at));
  const longest = Math.max(...box.getSize(point).toArray());
  if (longest === 0) throw new InputError(`${source} has no size: all its points are in one place. Export it again.`);
  const [centre, turn] = [box.getCenter(new Vector3()), uprightTurn(box, asked, usual)];
  for (let at = 0; at < vertices.length; at += STRIDE) {
    point.fromArray(vertices, at).sub(centre).divideScalar(longest).applyMatrix4(turn).toArray(vertices, at);
    point
      .fromArray(vertices, at + NORMAL)
      .transformDirection(turn)
      .toArray(vertices, at + NORMAL);
  }
  return box.applyMatrix4(turn).getSize(point).divideScalar(longest).toArray();
}
