import { CREAM, darker, OAK, type Paint, tinted, WALNUT } from './paints.js';
import { type Pieces, pair, put, times } from './pieces.js';
import { rod, rounded, turned } from './shapes.js';

/** Four tapered legs that splay outwards. */
export function legs(paint: Paint, width: number, height: number, depth: number): Pieces {
  return pair((x) =>
    pair((z) => put(rod(paint, 0.016, height, 0.03), [(x * width) / 2, 0, (z * depth) / 2], 0, -z * 0.1, x * 0.1)),
  );
}

export function cushion(paint: Paint, size = 0.42): Pieces {
  return [rounded(paint, [size, size, 0.15], 0.074)];
}

/** With one seat it is an armchair. */
export function sofa(cloth: Paint, seats: number): Pieces {
  const seat = 0.74;
  const width = seats * seat;
  const frame = darker(cloth, 0.86);
  const along = (at: number): number => (at - (seats - 1) / 2) * seat;
  return [
    times(seats, (at) => [
      put(rounded(cloth, [seat, 0.19, 0.74], 0.08), [along(at), 0.33, 0.1]),
      put(rounded(cloth, [seat, 0.54, 0.22], 0.1), [along(at), 0.47, -0.17], 0, -0.2),
    ]),
    pair((side) => put(rounded(frame, [0.24, 0.52, 0.9], 0.11), [side * (width / 2 + 0.1), 0.17, 0])),
    put(rounded(frame, [width + 0.1, 0.18, 0.84], 0.04), [0, 0.17, 0]),
    put(rounded(frame, [width + 0.2, 0.7, 0.14], 0.05), [0, 0.2, -0.38]),
    legs(WALNUT, width + 0.2, 0.2, 0.7),
  ];
}

export function pouf(cloth: Paint): Pieces {
  return [
    turned(cloth, [0.22, 0, 0.29, 0.04, 0.325, 0.12, 0.33, 0.22, 0.305, 0.31, 0.25, 0.365, 0.16, 0.385, 0, 0.37], 18),
  ];
}

export function stool(cloth: Paint): Pieces {
  return [
    put(turned(cloth, [0, 0, 0.19, 0, 0.22, 0.04, 0.19, 0.09, 0, 0.1], 16), [0, 0.44, 0]),
    legs(OAK, 0.32, 0.46, 0.32),
  ];
}

/** Its head is at -z. */
export function bed(): Pieces {
  return [
    put(rounded(tinted('primary', 0.75, '#553344'), [1.3, 0.3, 1.45], 0.1), [0, 0.27, 0.3]),
    put(rounded(tinted('highlight', 0.5, '#eeddcc'), [1.33, 0.3, 0.3], 0.1), [0, 0.3, -0.32]),
    put(rounded(tinted('secondary', 0.8), [1.34, 0.32, 0.4], 0.1), [0, 0.27, 0.65]),
    put(rounded(CREAM, [1.2, 0.22, 2], 0.07), [0, 0.28, 0]),
    pair((side) => put(rounded(CREAM, [0.54, 0.38, 0.15], 0.074), [side * 0.29, 0.52, -0.68], 0, -0.75)),
    put(cushion(tinted('secondary'), 0.34), [0.15, 0.54, -0.5], 0.2, -0.6),
    put(rounded(WALNUT, [1.3, 0.18, 2.06], 0.03), [0, 0.12, 0]),
    put(rounded(WALNUT, [1.32, 0.9, 0.08], 0.035), [0, 0.12, -1.03]),
    legs(WALNUT, 1.15, 0.14, 1.9),
  ];
}
