import { BufferAttribute, Color, Matrix3, type Matrix4, Triangle, Vector3 } from 'three';
import { clamp } from '../../maths/scalar.js';
import { ROW } from '../../show/models/character-model.js';
import { restPoseOf } from './bind-pose.js';
import type { Rig, RigMaterial, RigPiece } from './rig.js';

export interface BodyNode {
  name: string;
  parent: number;
  children: number[];
  position: Vector3;
  /** Of the surface that it moves by itself, and with its descendants. */
  area: number;
  branchArea: number;
  /** The middle of its own surface. */
  centre: Vector3;
}

export interface BodyPiece {
  /** Laid out as ROW says. Until the skeleton is known, bones are nodes. */
  rows: Float32Array;
  indices: Uint32Array;
  material: RigMaterial;
  /** The node that carries it, if it has no skin. */
  carrier?: number;
}

/** A rig at rest, with everything in the world's axes. */
export interface Body {
  nodes: BodyNode[];
  pieces: BodyPiece[];
}

const [point, normal, sum, normalSum] = [new Vector3(), new Vector3(), new Vector3(), new Vector3()];
const color = new Color();

function restPiece({ node, geometry, indices, skin, material }: RigPiece, worlds: Matrix4[]): BodyPiece {
  if (!geometry.attributes.normal) geometry.setIndex(new BufferAttribute(indices, 1)).computeVertexNormals();
  const { position, normal: normals, uv, color: colors, skinIndex, skinWeight } = geometry.attributes;
  const joints = skin?.joints ?? [node];
  const moves = joints.map((joint, at) =>
    skin ? worlds[joint].clone().multiply(skin.inverseBinds[at]) : worlds[joint],
  );
  const turns = moves.map((move) => new Matrix3().getNormalMatrix(move));
  // Pieces often share one list of vertices, so each keeps only those that it uses.
  const used = new Map<number, number>();
  const kept = indices.map((vertex) => used.get(vertex) ?? used.set(vertex, used.size).size - 1);
  const rows = new Float32Array(used.size * ROW.size);
  for (const [vertex, index] of used) {
    const row = index * ROW.size;
    let total = 0;
    for (let slot = 0; skin && slot < 4; slot++) total += Math.max(0, skinWeight.getComponent(vertex, slot));
    sum.setScalar(0);
    normalSum.setScalar(0);
    for (let slot = 0; slot < (total > 0 ? 4 : 1); slot++) {
      const weight = total > 0 ? skinWeight.getComponent(vertex, slot) / total : 1;
      if (weight <= 0) continue;
      const joint = total > 0 ? skinIndex.getComponent(vertex, slot) : 0;
      sum.addScaledVector(point.fromBufferAttribute(position, vertex).applyMatrix4(moves[joint]), weight);
      normalSum.addScaledVector(normal.fromBufferAttribute(normals, vertex).applyNormalMatrix(turns[joint]), weight);
      rows[row + ROW.bones + slot] = joints[joint];
      rows[row + ROW.weights + slot] = weight;
    }
    sum.toArray(rows, row + ROW.position);
    (normalSum.lengthSq() > 0 ? normalSum.normalize() : normalSum.set(0, 1, 0)).toArray(rows, row + ROW.normal);
    if (uv && material.texture) {
      point.set(uv.getX(vertex), uv.getY(vertex), 1).applyMatrix3(material.texture.transform);
      rows.set([point.x || 0, point.y || 0], row + ROW.uv);
    }
    if (colors) color.fromBufferAttribute(colors, vertex).multiply(material.color);
    else color.copy(material.color);
    color.convertLinearToSRGB();
    rows.set([clamp(color.r), clamp(color.g), clamp(color.b)], row + ROW.color);
    rows[row + ROW.color + 3] = material.opacity * (colors?.itemSize === 4 ? colors.getW(vertex) : 1);
  }
  if (!rows.every(Number.isFinite)) throw new Error('some of its vertices are not numbers');
  const mirrored = worlds[node].determinant() < 0 && (!skin || moves[0].determinant() < 0);
  return { rows, indices: mirrored ? kept.reverse() : kept, material, carrier: skin ? undefined : node };
}

function weigh(nodes: BodyNode[], { rows, indices }: BodyPiece): void {
  const triangle = new Triangle();
  const corners = [triangle.a, triangle.b, triangle.c];
  for (let first = 0; first < indices.length; first += 3) {
    for (let corner = 0; corner < 3; corner++) corners[corner].fromArray(rows, indices[first + corner] * ROW.size);
    const area = triangle.getArea();
    for (let at = 0; at < 12; at++) {
      const row = indices[first + (at >> 2)] * ROW.size + (at & 3);
      const [node, share] = [nodes[rows[row + ROW.bones]], (area * rows[row + ROW.weights]) / 3];
      node.area += share;
      node.centre.addScaledVector(corners[at >> 2], share);
    }
  }
}

/** A plain Error tells of damage. */
export function bodyOf(rig: Rig): Body {
  const worlds = restPoseOf(rig);
  const nodes = rig.nodes.map(({ name, parent }, node): BodyNode => {
    const position = new Vector3().setFromMatrixPosition(worlds[node]);
    return { name: String(name), parent, children: [], position, area: 0, branchArea: 0, centre: new Vector3() };
  });
  const pieces = rig.pieces.filter(({ indices }) => indices.length > 0).map((piece) => restPiece(piece, worlds));
  for (const piece of pieces) weigh(nodes, piece);
  for (const [index, node] of nodes.entries()) nodes[node.parent]?.children.push(index);
  for (const node of nodes.toReversed()) {
    if (node.area > 0) node.centre.divideScalar(node.area);
    else node.centre.copy(node.position);
    node.branchArea += node.area;
    if (node.parent >= 0) nodes[node.parent].branchArea += node.branchArea;
  }
  return { nodes, pieces };
}

/** A node and its ancestors, upwards. */
export function lineOf(nodes: readonly BodyNode[], node: number | undefined): number[] {
  const line: number[] = [];
  for (let at = node ?? -1; at >= 0; at = nodes[at].parent) line.push(at);
  return line;
}

/** The lowest node that both descend from. */
export function forkOf(nodes: readonly BodyNode[], one?: number, other?: number): number | undefined {
  const line = lineOf(nodes, other);
  return lineOf(nodes, one).find((node) => line.includes(node));
}

/** The item with the highest score, the first of equals. */
export function best<T>(items: readonly T[], score: (item: T) => number): T | undefined {
  const scores = items.map(score);
  return items[scores.reduce((top, each, at) => (each > scores[top] ? at : top), 0)];
}
