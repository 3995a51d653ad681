import { Box3, Vector3 } from 'three';
import { lerp } from '../../maths/scalar.js';
import type { Part, SceneContext } from '../part.js';
import type { Light } from './room/baking.js';
import { laptop, speaker, turntable } from './room/hi-fi.js';
import { createInterior, type Interior } from './room/interior.js';
import { FLOOR_LAMP_BULB_HEIGHT, fairyLights, floorLamp, tableLamp } from './room/lamps.js';
import { bookStack, cat, door, mug, picture } from './room/ornaments.js';
import { CREAM, darker, plain, tinted, WALNUT } from './room/paints.js';
import { type Piece, type Pieces, put, scaled, times } from './room/pieces.js';
import { hangingPlant, pottedPlant } from './room/plants.js';
import { bed, pouf, sofa, stool } from './room/seating.js';
import { ceiling, floor, wall } from './room/shell.js';
import { bookcase, DESK_HEIGHT, desk, roundTable, SIDEBOARD_HEIGHT, sideboard, wallShelf } from './room/tables.js';
import { rainyCityView, windowFrame } from './room/windows.js';

const HALF_WIDTH = 3.75;
const [BACK, FRONT] = [-2.6, 5.9];
const [DEPTH, MIDDLE] = [FRONT - BACK, (FRONT + BACK) / 2];
const HEIGHT = 3.67;
const WINDOW = { width: 3, height: 1.85 };
const SILL = 0.95;
const WALLS = { upper: tinted('surface'), lower: tinted('surface', 0.75), trim: tinted('surface', 0.6, '#d8c8b8') };

/** Each wall is furnished as if it were the back one. Along a side wall, x = 0 is level with the dancer. */
const back = (pieces: Pieces): Piece[] => put(pieces, [0, 0, BACK]);
const front = (pieces: Pieces): Piece[] => put(pieces, [0, 0, FRONT], Math.PI);
const left = (pieces: Pieces): Piece[] => put(pieces, [-HALF_WIDTH, 0, 0], Math.PI / 2);
const right = (pieces: Pieces): Piece[] => put(pieces, [HALF_WIDTH, 0, 0], -Math.PI / 2);

function shell(): Pieces[] {
  const opening = [-WINDOW.width / 2, SILL, WINDOW.width / 2, SILL + WINDOW.height];
  const side = wall(WALLS, DEPTH, HEIGHT);
  return [
    floor(plain('#9a6a4c'), 2 * HALF_WIDTH, DEPTH, MIDDLE, [
      [tinted('secondary', 0.5, '#988890'), 1.05],
      [darker(CREAM, 0.82), 1.13],
      [tinted('secondary', 0.75), 1.33],
      [tinted('primary', 0.8), 1.45],
    ]),
    ceiling(tinted('surface', 0.8), 2 * HALF_WIDTH, DEPTH, HEIGHT, MIDDLE),
    back([wall(WALLS, 2 * HALF_WIDTH, HEIGHT, opening), put(rainyCityView(WINDOW), [0, SILL, 0])]),
    left(put(side, [-MIDDLE, 0, 0])),
    right(put(side, [MIDDLE, 0, 0])),
    front(wall(WALLS, 2 * HALF_WIDTH, HEIGHT)),
  ];
}

function furniture(): Pieces[] {
  const onDesk = [
    put(laptop(), [0, 0, 0.05], -0.25),
    put(tableLamp(), [-0.58, 0, -0.05]),
    put(mug(tinted('primary')), [0.38, 0, 0.2]),
    put(scaled(speaker(), 0.34), [0.62, 0, -0.1], -0.4),
  ];
  const onSideboard = [put(turntable(), [-0.4, 0, 0]), put(scaled(pottedPlant(8, 'fern'), 0.45), [0.45, 0, 0])];
  const hooksAcross = (y: number, z: number, count: number): [number, number, number][] =>
    times(count + 1, (at) => [lerp(-HALF_WIDTH, HALF_WIDTH, at / count), y, z]);
  return [
    back([
      put(desk(), [2.45, 0, 0.58]),
      put(onDesk, [2.45, DESK_HEIGHT, 0.58]),
      put(stool(tinted('primary')), [2.25, 0, 1.15]),
    ]),
    back(put(bed(), [-2.9, 0, 1.15])),
    back([
      put([roundTable(0.26, 0.52), put(tableLamp(), [0, 0.52, 0])], [-1.9, 0, 0.55]),
      put(pouf(tinted('primary', 0.8)), [-0.95, 0, 0.55]),
      put(bookStack(4), [-0.35, 0, 0.35]),
      put(scaled(pottedPlant(10, 'floor'), 0.75), [1.2, 0, 0.55]),
    ]),
    back([
      put(windowFrame(WINDOW, 3, tinted('secondary', 0.8), 2.2, darker(WALNUT, 0.8)), [0, SILL, 0]),
      put(scaled(cat(), 1.15), [-1.02, SILL, 0.17], 0.2),
      put(scaled(pottedPlant(7, 'ledge'), 0.32), [0.85, SILL, 0.17]),
    ]),
    back([
      put(wallShelf(1.3, 'over the desk'), [2.85, 1.6, 0.12]),
      put(wallShelf(1.3, 'higher up'), [2.85, 2.15, 0.12]),
    ]),
    back([
      put(scaled(picture('sunset'), 0.7), [-3.1, 1.85, 0]),
      put(scaled(picture('record'), 0.4), [-2.35, 1.6, 0]),
      put(hangingPlant('vine'), [-2.35, HEIGHT - 1, 0.55]),
    ]),
    fairyLights(hooksAcross(3.1, BACK + 0.32, 4), 0.45),
    fairyLights(hooksAcross(HEIGHT - 0.03, -0.9, 2), 0.35),
    left([put(scaled(picture('rainbow'), 0.7), [1.4, 1.9, 0]), put(wallShelf(1.2, 'bedside'), [0.1, 1.7, 0.12])]),
    left([put(sideboard(3), [-0.9, 0, 0.26]), put(onSideboard, [-0.9, SIDEBOARD_HEIGHT, 0.26])]),
    right([put(bookcase(1.2, 5, 'novels'), [-0.7, 0, 0.19]), put(floorLamp(), [0.5, 0, 0.45])]),
    right([put(sofa(tinted('secondary', 0.8), 2), [2.2, 0, 0.5]), put(scaled(picture('shapes'), 0.8), [2.2, 1.9, 0])]),
    front([put(door(tinted('secondary', 0.7)), [1.5, 0, 0]), put(picture('sunset'), [-1.2, 1.9, 0])]),
  ];
}

const LIGHTS: Light[] = [
  { kind: 'window', position: [0, 2, BACK + 0.15], power: 1.5, reach: 2.8 },
  { kind: 'lamp', position: [1.87, 1.15, BACK + 0.53], power: 1.6, reach: 1 },
  { kind: 'lamp', position: [-1.9, 0.92, BACK + 0.55], power: 1.6, reach: 1 },
  { kind: 'lamp', position: [HALF_WIDTH - 0.45, FLOOR_LAMP_BULB_HEIGHT, 0.5], power: 1.2, reach: 1.3 },
  { kind: 'lamp', position: [0, 2.6, 1.2], power: 0.3, reach: 2.6 },
  ...times(
    4,
    (at): Light => ({ kind: 'accent', position: [(at - 1.5) * 1.875, 2.7, BACK + 0.4], power: 0.9, reach: 0.8 }),
  ),
];

const NIGHT = new Vector3(0.26, 0.27, 0.42);
const EVENING = new Vector3(0.4, 0.39, 0.54);
const WARM = new Vector3(1, 0.72, 0.42);

export const BEDROOM: Interior = {
  bounds: new Box3(new Vector3(-HALF_WIDTH, 0, BACK), new Vector3(HALF_WIDTH, HEIGHT, FRONT)),
  shell,
  furniture,
  lights: LIGHTS,
  lightAt({ light, palette, music }, colors) {
    colors.ambient.lerpVectors(NIGHT, EVENING, light);
    colors.window.fromArray(palette.secondary).multiplyScalar(0.4);
    colors.lamp.copy(WARM).multiplyScalar(lerp(0.65, 0.8, light));
    colors.accent
      .fromArray(palette.primary)
      .lerp(WARM, 0.4)
      .multiplyScalar(lerp(0.3, 0.6, light) + 0.06 * music.pulse);
  },
};

/** A bedroom on a rainy night, with the floor cleared for dancing. */
export function createLofiStage(context: SceneContext): Part {
  return createInterior(context, BEDROOM);
}
