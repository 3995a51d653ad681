import { Box3, Vector3 } from 'three';
import { lerp } from '../../maths/scalar.js';
import type { Part, SceneContext } from '../part.js';
import type { Light } from './room/baking.js';
import { speaker, spectrumBars, turntable } from './room/hi-fi.js';
import { createInterior, type Interior } from './room/interior.js';
import { FLOOR_LAMP_BULB_HEIGHT, floorLamp, pendant, tableLamp } from './room/lamps.js';
import { bookStack, cat, door, mug, picture, vase } from './room/ornaments.js';
import { CREAM, darker, plain, tinted } from './room/paints.js';
import { type Piece, type Pieces, pair, put, scaled, times } from './room/pieces.js';
import { hangingPlant, pottedPlant } from './room/plants.js';
import { cushion, pouf, sofa } from './room/seating.js';
import { ring, sheet } from './room/shapes.js';
import { ceiling, floor, wall } from './room/shell.js';
import { bookcase, roundTable, SIDEBOARD_HEIGHT, sideboard, wallShelf } from './room/tables.js';
import { sunsetView, windowFrame } from './room/windows.js';

const HALF = 3.5;
const HEIGHT = 3.34;
const WINDOW = { width: 3.3, height: 1.75 };
const SILL = 0.95;
const WALLS = { upper: tinted('surface'), lower: tinted('surface', 0.72), trim: tinted('surface', 0.35, '#f3e3c8') };
const STRIPES = [tinted('primary'), tinted('highlight', 0.9), tinted('secondary')];

/** Each wall is furnished as if it were the back one, with its foot along z = 0. */
const [back, left, front, right] = [0, 1, 2, 3].map(
  (quarter) =>
    (pieces: Pieces): Piece[] =>
      put(put(pieces, [0, 0, -HALF]), [0, 0, 0], (quarter * Math.PI) / 2),
);

/** Three painted bands that rise from the floor and arch over the sofa. */
function arch(): Pieces {
  return STRIPES.map((paint, at) => {
    const [inner, spring] = [1.5 - at * 0.17, 1.3];
    const sides = pair((side) => put(sheet(paint, 0.15, spring, 1, 5), [side * (inner + 0.075), spring / 2, 0]));
    return [sides, put(ring(paint, inner, inner + 0.15, 0.5), [0, spring, 0])];
  });
}

function shell(): Pieces[] {
  const plainWall = wall(WALLS, 2 * HALF, HEIGHT);
  const halo = STRIPES.map((paint, at) => ring(paint, 2.1 - at * 0.24, 2.3 - at * 0.24));
  const equaliser = [put(sheet(tinted('surface', 0.55), 2.6, 1.16, 4, 2), [0, 0.5, 0]), spectrumBars(2.44, 1)];
  const opening = [-WINDOW.width / 2, SILL, WINDOW.width / 2, SILL + WINDOW.height];
  return [
    floor(plain('#8f5a36'), 2 * HALF, 2 * HALF, 0, [
      [tinted('surface', 0.5, '#c8a888'), 0.5],
      [tinted('surface', 0.8, '#c8a888'), 0.72],
      [tinted('surface', 0.9), 0.95],
      [tinted('secondary', 0.85), 1.15],
      [darker(CREAM, 0.9), 1.3],
      [tinted('primary', 0.9), 1.62],
      [darker(CREAM, 0.9), 1.7],
    ]),
    [
      ceiling(tinted('surface', 0.62, '#d8b898'), 2 * HALF, 2 * HALF, HEIGHT, 0),
      put(halo, [0, HEIGHT, 0], 0, Math.PI / 2),
    ],
    back([plainWall, arch()]),
    left([wall(WALLS, 2 * HALF, HEIGHT, opening), put(sunsetView(WINDOW), [0, SILL, 0])]),
    front(plainWall),
    right([plainWall, put(equaliser, [0, 1.5, 0])]),
  ];
}

function furniture(): Pieces[] {
  const onTable = [
    put(bookStack(2), [-0.15, 0, 0.05]),
    put(mug(CREAM), [0.22, 0, 0.15]),
    put(vase(STRIPES[2]), [0.12, 0, -0.15]),
  ];
  const onSideboard = [
    put(turntable(), [-0.05, 0, 0]),
    put(tableLamp(), [-0.78, 0, 0]),
    put(scaled(pottedPlant(8, 'sideboard'), 0.36), [0.8, 0, 0]),
  ];
  const armchair = [put(cushion(STRIPES[0]), [0, 0.52, 0.05], 0, -0.35), sofa(tinted('secondary', 0.9), 1)];
  return [
    back(put([roundTable(0.5, 0.42), put(onTable, [0, 0.42, 0])], [0.35, 0, 1.5])),
    back([
      put(cushion(STRIPES[1]), [-0.85, 0.52, 0.58], 0.4, -0.35),
      put(cushion(STRIPES[2]), [0.85, 0.52, 0.58], -0.4, -0.35),
      put(sofa(tinted('primary', 0.92), 3), [0, 0, 0.52]),
    ]),
    back([
      put(scaled(picture('sunset'), 0.85), [0, 1.78, 0]),
      put(scaled(picture('record'), 0.5), [-2.6, 2.3, 0]),
      put(wallShelf(1.15, 'high'), [2.5, 2.2, 0.12]),
      put(wallShelf(1.15, 'low'), [2.5, 1.7, 0.12]),
    ]),
    back(put(floorLamp(), [-2.05, 0, 0.5])),
    back(put(scaled(pottedPlant(13, 'fig'), 1.4), [-2.85, 0, 0.75])),
    back([
      put([roundTable(0.28, 0.55), put(tableLamp(), [0, 0.55, 0])], [1.9, 0, 0.45]),
      put(pottedPlant(11, 'palm'), [2.8, 0, 0.65]),
    ]),
    left([
      put(windowFrame(WINDOW, 3, tinted('secondary', 0.9), 2.8, darker(CREAM, 0.8)), [0, SILL, 0]),
      put(cat(), [1.05, SILL, 0.16], -0.3),
      put(scaled(pottedPlant(8, 'sill'), 0.4), [-1.25, SILL, 0.17]),
      put(hangingPlant('ivy'), [2.65, HEIGHT - 1, 0.3]),
    ]),
    left([put(pouf(STRIPES[0]), [1.5, 0, 0.55]), put(sideboard(3), [-0.3, 0, 0.25])]),
    left(put(armchair, [-2.6, 0, 0.85], 0.7)),
    right([put(sideboard(4), [0, 0, 0.26]), put(onSideboard, [0, SIDEBOARD_HEIGHT, 0.26])]),
    ...pair((side) =>
      right([
        put(scaled(speaker(), 1.15), [side * 1.7, 0, 0.35], -side * 0.2),
        put(scaled(picture(side < 0 ? 'rainbow' : 'shapes'), 0.7), [side * 2.45, 2.05, 0]),
      ]),
    ),
    ...pair((side) => front(put(bookcase(1.3, 6, `case ${side}`), [0.6 + side * 0.7, 0, 0.19]))),
    front([put(door(tinted('primary', 0.85)), [-1.7, 0, 0]), put(scaled(picture('sunset'), 0.6), [2.7, 2, 0])]),
    front(put(scaled(pottedPlant(12, 'door'), 1.2), [-2.85, 0, 0.65])),
    times(3, (at) => put(put(pendant(0.3 + at * 0.14), [0.32, HEIGHT - 0.3 - at * 0.14, 0]), [0, 0, 0], at * 2.1)),
    ...pair((side) => put(pendant(HEIGHT - 2.6), [side * 2.5, 2.6, 2.4])),
  ];
}

const LIGHTS: Light[] = [
  { kind: 'window', position: [-HALF + 0.1, 2, -0.8], power: 0.8, reach: 3.6 },
  { kind: 'window', position: [-HALF + 0.1, 2, 0.8], power: 0.8, reach: 3.6 },
  { kind: 'lamp', position: [-2.05, FLOOR_LAMP_BULB_HEIGHT, 0.5 - HALF], power: 1.3, reach: 1.1 },
  { kind: 'lamp', position: [1.9, 0.95, 0.45 - HALF], power: 1.2, reach: 0.9 },
  { kind: 'lamp', position: [HALF - 0.3, 1.1, -0.78], power: 0.9, reach: 0.6 },
  ...pair((side): Light => ({ kind: 'lamp', position: [side * 2.5, 2.6, 2.4], power: 1, reach: 1.5 })),
  { kind: 'lamp', position: [0, HEIGHT - 0.5, 0], power: 0.7, reach: 1.1 },
  { kind: 'accent', position: [HALF - 0.7, 1.9, 0], power: 0.9, reach: 1.9 },
  { kind: 'accent', position: [0, 1.3, 0.6 - HALF], power: 0.8, reach: 1.3 },
];

const DUSK = new Vector3(0.3, 0.27, 0.4);
const DAY = new Vector3(0.6, 0.54, 0.54);

export const LIVING_ROOM: Interior = {
  bounds: new Box3(new Vector3(-HALF, 0, -HALF), new Vector3(HALF, HEIGHT, HALF)),
  shell,
  furniture,
  lights: LIGHTS,
  lightAt({ light, palette, music }, colors) {
    colors.ambient.lerpVectors(DUSK, DAY, light);
    colors.window.fromArray(palette.highlight).multiplyScalar(lerp(0.15, 0.45, light));
    colors.lamp.set(1, 0.72, 0.42).multiplyScalar(lerp(0.95, 0.62, light));
    colors.accent.fromArray(palette.primary).multiplyScalar(light * (0.4 + 0.16 * music.pulse));
  },
};

/** A living room at sunset, furnished on all four sides. */
export function createRoomStage(context: SceneContext): Part {
  return createInterior(context, LIVING_ROOM);
}
