import type { Accessor, Document, GLTF, Mesh, Primitive, TypedArray } from '@gltf-transform/core';
import { createCanvas } from '@napi-rs/canvas';
import { Color } from 'three';
import type { Paint } from '../maths/fields.js';
import { HELMET_CENTRE } from '../scene/cast/figure/bones.js';
import { type FigureMesh, figureMesh } from '../scene/cast/figure/figure-mesh.js';
import { outfitOf, SWATCHES } from '../scene/cast/figure/outfit.js';
import type { Preset } from '../show/preset.js';

const TOLERANCE_METRES = 0.002;
const FACE_METRES = 0.5;
const FACE_PIXELS = 256;

export function addAccessor(document: Document, type: GLTF.AccessorType, values: TypedArray): Accessor {
  return document.createAccessor().setType(type).setArray(values).setBuffer(document.getRoot().listBuffers()[0]);
}

function perVertex({ shades }: FigureMesh, valuesOf: (vertex: number) => number[]): number[] {
  return Array.from(shades, (_, vertex) => valuesOf(vertex)).flat();
}

function addSkinned(document: Document, mesh: FigureMesh): Primitive {
  const { positions, normals, skins, indices } = mesh;
  // glTF forbids naming a bone twice, or with no weight.
  const influences = (vertex: number): number[][] => {
    const [first, second, share] = skins.subarray(4 * vertex);
    const isRigid = first === second || share < 1e-4 || share > 1 - 1e-4;
    return isRigid
      ? [
          [share > 0.5 ? second : first, 0],
          [1, 0],
        ]
      : [
          [first, second],
          [1 - share, share],
        ];
  };
  const [bones, weights] = [0, 1].map((part) => perVertex(mesh, (vertex) => [...influences(vertex)[part], 0, 0]));
  return document
    .createPrimitive()
    .setIndices(addAccessor(document, 'SCALAR', Uint16Array.from(indices)))
    .setAttribute('POSITION', addAccessor(document, 'VEC3', Float32Array.from(positions)))
    .setAttribute('NORMAL', addAccessor(document, 'VEC3', Float32Array.from(normals)))
    .setAttribute('JOINTS_0', addAccessor(document, 'VEC4', Uint8Array.from(bones)))
    .setAttribute('WEIGHTS_0', addAccessor(document, 'VEC4', Float32Array.from(weights)));
}

/** The video's face is a shader that follows the music. A file gets a still smile. */
function facePicture(color: string): Uint8Array {
  const canvas = createCanvas(FACE_PIXELS, FACE_PIXELS);
  const pen = canvas.getContext('2d');
  pen.fillRect(0, 0, FACE_PIXELS, FACE_PIXELS);
  pen.setTransform(FACE_PIXELS / FACE_METRES, 0, 0, FACE_PIXELS / FACE_METRES, FACE_PIXELS / 2, FACE_PIXELS / 2);
  pen.fillStyle = color;
  for (const x of [-0.076, 0.076]) pen.roundRect(x - 0.025, -0.055, 0.05, 0.082, 0.025);
  pen.moveTo(0.034, 0.046);
  pen.arc(0, 0.046, 0.034, 0, Math.PI);
  pen.fill();
  return canvas.toBuffer('image/png');
}

/** The built-in dancer's mesh in the bind pose, dressed as `dancer` is, with the preset's first palette. */
export function addFigure(document: Document, { cast, palette }: Preset, dancer: number): Mesh {
  const outfit = outfitOf(cast, dancer);
  const hexOf = (paint: Paint): string => new Map(Object.entries(palette.choices[0])).get(paint) ?? paint;
  const swatches = SWATCHES.map((swatch) => new Color(hexOf(outfit[swatch])).toArray());

  const body = figureMesh('body', outfit.head, TOLERANCE_METRES);
  const colors = perVertex(body, (vertex) =>
    swatches[body.skins[4 * vertex + 3]].map((level) => Math.min(1, level * body.shades[vertex] ** 2.2)),
  );
  const clothes = addSkinned(document, body)
    .setAttribute('COLOR_0', addAccessor(document, 'VEC3', Float32Array.from(colors)))
    .setMaterial(document.createMaterial('outfit').setMetallicFactor(0).setRoughnessFactor(0.55));

  const visor = figureMesh('visor', outfit.head, TOLERANCE_METRES);
  const places = perVertex(visor, (vertex) => {
    const [x, y] = visor.positions.subarray(3 * vertex);
    return [0.5 + x / FACE_METRES, 0.5 - (y - HELMET_CENTRE.y) / FACE_METRES];
  });
  const face = document
    .createTexture('face')
    .setMimeType('image/png')
    .setImage(facePicture(hexOf(outfit.lights)));
  const glass = document.createMaterial('visor').setBaseColorTexture(face).setMetallicFactor(0);
  const screen = addSkinned(document, visor)
    .setAttribute('TEXCOORD_0', addAccessor(document, 'VEC2', Float32Array.from(places)))
    .setMaterial(glass.setRoughnessFactor(0.15).setEmissiveFactor([1, 1, 1]).setEmissiveTexture(face));
  return document
    .createMesh(dancer === 0 ? 'lead' : 'backing')
    .addPrimitive(clothes)
    .addPrimitive(screen);
}
