import { BANDS, LEVEL } from './levels.js';
import { BRASS, CREAM, darker, INK, plain, shining, tinted, WALNUT } from './paints.js';
import { moving, type Pieces, put, times } from './pieces.js';
import { block, ring, rod, rounded, sheet, turned } from './shapes.js';

/** A cone that swells and jumps forward with a level. */
function driver(radius: number, level: number): Pieces {
  const parts = [
    turned(tinted('primary'), [radius, 0, radius * 0.93, 0.025, radius * 0.82, 0.012], 18),
    turned(INK, [radius * 0.83, 0.012, radius * 0.3, 0.004], 18),
    turned(BRASS, [radius * 0.32, 0.004, radius * 0.22, 0.03, 0, 0.04], 10),
  ];
  const pumping = parts.map((part) => moving(part, level, ({ x, y, z }) => [x * 0.2, y * 1.5, z * 0.2]));
  return put(pumping, [0, 0, 0], 0, Math.PI / 2);
}

/** 1.3 metres tall. */
export function speaker(): Pieces {
  return [
    put(driver(0.19, LEVEL.bass), [0, 0.37, 0.226]),
    put(driver(0.15, LEVEL.bass), [0, 0.8, 0.226]),
    put(driver(0.07, LEVEL.snare), [0, 1.11, 0.226]),
    put(sheet(darker(CREAM, 0.9), 0.48, 1.16, 1, 3), [0, 0.68, 0.223]),
    put(rounded(WALNUT, [0.56, 1.24, 0.44], 0.04), [0, 0.06, 0]),
    block(INK, [0.44, 0.06, 0.34]),
  ];
}

export function turntable(): Pieces {
  return [
    put([ring(INK, 0.05, 0.16), ring(tinted('primary'), 0, 0.055)], [-0.04, 0.095, 0], 0, -Math.PI / 2),
    put(rod(BRASS, 0.007, 0.24), [0.18, 0.11, -0.12], -0.45, Math.PI / 2),
    rounded(plain('#d8cfc2', 0.6), [0.48, 0.09, 0.38], 0.02),
  ];
}

/** The spectrum as lights that rise from y = 0. They nearly touch: stripes would flicker as the camera passes. */
export function spectrumBars(width: number, height: number): Pieces {
  const pitch = width / BANDS;
  const rest = height * 0.06;
  return times(BANDS, (band) => {
    const bar = sheet(
      ({ y }) => shining(y > 0 ? tinted('primary', 0.9) : tinted('highlight', 0.9)),
      pitch * 0.94,
      rest,
    );
    const rising = moving(bar, LEVEL.band + band, ({ y }) => [0, y > 0 ? height - rest : 0, 0]);
    return put(rising, [(band + 0.5) * pitch - width / 2, rest / 2, 0.003]);
  });
}

export function laptop(): Pieces {
  const shell = plain('#b9b6c4', 0.6);
  const lid = [
    put(spectrumBars(0.4, 0.23), [0, 0.045, 0.014]),
    put(sheet(shining(tinted('surface')), 0.45, 0.28), [0, 0.165, 0.01]),
    block(shell, [0.49, 0.325, 0.014]),
  ];
  return [put(lid, [0, 0.015, -0.15], 0, -0.2), block(shell, [0.49, 0.018, 0.32])];
}
