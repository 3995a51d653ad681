import { createRandom } from '../../../maths/random.js';
import { bookStack, books, vase } from './ornaments.js';
import { BOOKS, BRASS, darker, OAK, tinted, WALNUT } from './paints.js';
import { type Pieces, pair, put, scaled, times } from './pieces.js';
import { pottedPlant } from './plants.js';
import { legs } from './seating.js';
import { ball, block, rounded, sheet, turned } from './shapes.js';

/** Its top is at `height`. */
export function roundTable(radius: number, height: number): Pieces {
  const outline = [0, -0.05, radius - 0.04, -0.05, radius, -0.02, radius - 0.01, 0, radius - 0.03, 0, 0, 0];
  return [put(turned(OAK, outline, 24), [0, height, 0]), legs(WALNUT, radius * 1.2, height - 0.03, radius * 1.2)];
}

export const SIDEBOARD_HEIGHT = 0.72;

export function sideboard(doors: number): Pieces {
  const width = doors * 0.52;
  const fronts = [OAK, tinted('primary', 0.9), OAK, tinted('highlight', 0.85)];
  return [
    times(doors, (at) => {
      const x = (at - (doors - 1) / 2) * 0.52;
      return [
        put(ball(BRASS, [0.045, 0.045, 0.045], 6), [x + (at % 2 ? -0.18 : 0.18), 0.5, 0.24]),
        put(sheet(fronts[at % fronts.length], 0.49, 0.42), [x, 0.465, 0.224]),
      ];
    }),
    put(rounded(WALNUT, [width + 0.08, 0.52, 0.44], 0.03), [0, SIDEBOARD_HEIGHT - 0.52, 0]),
    legs(WALNUT, width - 0.1, 0.22, 0.32),
  ];
}

export const DESK_HEIGHT = 0.78;

export function desk(): Pieces {
  return [
    put(rounded(OAK, [1.6, 0.05, 0.68], 0.02), [0, DESK_HEIGHT - 0.05, 0]),
    times(2, (at) => [
      put(ball(BRASS, [0.04, 0.04, 0.04], 6), [0.52, 0.46 + at * 0.16, 0.3]),
      put(sheet(tinted('secondary', 0.8), 0.38, 0.14), [0.52, 0.48 + at * 0.16, 0.284]),
    ]),
    put(block(WALNUT, [0.42, 0.35, 0.56]), [0.52, 0.385, 0]),
    legs(WALNUT, 1.55, DESK_HEIGHT - 0.04, 0.6),
  ];
}

/** A row of books with something beside it, different for each `name`. */
function shelfLoad(width: number, name: string): Pieces {
  const random = createRandom(0, name);
  const side = random.pick([-1, 1]);
  const run = width * random.between(0.45, 0.62);
  const thing = random.pick([vase(random.pick(BOOKS)), scaled(pottedPlant(7, name), 0.24), bookStack(3), vase(BRASS)]);
  return [put(books(run, random), [(side * (width - run)) / 2, 0, 0]), put(thing, [(-side * run) / 2, 0, 0.02])];
}

export function wallShelf(width: number, name: string): Pieces {
  return [put(shelfLoad(width - 0.1, name), [0, 0.035, 0]), block(OAK, [width, 0.035, 0.24])];
}

export function bookcase(width: number, shelves: number, name: string): Pieces {
  const gap = 0.4;
  const height = shelves * gap + 0.12;
  return [
    times(shelves, (at) => put(shelfLoad(width - 0.08, `${name} ${at}`), [0, 0.12 + at * gap, 0.03])),
    times(shelves + 1, (at) => put(block(OAK, [width, 0.035, 0.32]), [0, 0.085 + at * gap, 0])),
    pair((side) => put(block(OAK, [0.04, height + 0.01, 0.34]), [(side * width) / 2, 0, 0])),
    put(sheet(darker(WALNUT, 0.7), width, height - 0.1), [0, height / 2 + 0.05, -0.14]),
  ];
}
