import { CatmullRomCurve3, TubeGeometry, Vector3 } from 'three';
import type { Triple } from '../../../maths/pinhole.js';
import { LEVEL, TWINKLES } from './levels.js';
import { BRASS, BULB, INK, type Paint, plain, shining, tinted, WALNUT } from './paints.js';
import { type Pieces, piece, put, times } from './pieces.js';
import { ball, rod, turned } from './shapes.js';

/** Brightest at its lower rim. */
function shade(bottomRadius: number, topRadius: number, height: number): Pieces {
  const paint = ({ y }: Vector3): Paint => shining(plain(y > height * 0.9 ? '#f5b36a' : '#ffe8b8'));
  return [turned(paint, [0, 0.01, bottomRadius, 0, topRadius, height, 0, height - 0.01], 18)];
}

export const FLOOR_LAMP_BULB_HEIGHT = 1.65;

export function floorLamp(): Pieces {
  return [
    put(shade(0.3, 0.2, 0.38), [0, FLOOR_LAMP_BULB_HEIGHT - 0.17, 0]),
    times(3, (at) => put(put(rod(WALNUT, 0.014, 1.55, 0.02), [0, 0, 0.28], 0, -0.17), [0, 0, 0], at * 2.094 + 0.4)),
  ];
}

export function tableLamp(): Pieces {
  return [
    put(turned(BULB, [0, 0, 0.19, 0, 0.18, 0.07, 0.13, 0.14, 0.06, 0.175, 0, 0.18], 16), [0, 0.26, 0]),
    turned({ ...tinted('primary'), gloss: 0.8 }, [0.09, 0, 0.085, 0.04, 0.045, 0.15, 0.04, 0.27], 10),
  ];
}

/** A globe centred on the origin, under a cord. */
export function pendant(cord: number): Pieces {
  return [
    put(
      ball(({ y }) => shining(plain(y > 0.2 ? '#ffd08a' : '#fff2d0')), [0.3, 0.3, 0.3], 16),
      [0, -0.15, 0],
    ),
    put(turned(BRASS, [0.07, 0, 0.05, 0.05, 0, 0.07], 8), [0, 0.13, 0]),
    rod(INK, 0.007, cord),
  ];
}

const BULB_GAP_METRES = 0.24;

/** A string of small lights that sags between hooks. They brighten in turn, with the pulse. */
export function fairyLights(hooks: Triple[], sag: number): Pieces {
  const paints = [BULB, shining(tinted('primary', 0.6, '#ffffff')), BULB, shining(tinted('highlight'))];
  return hooks.slice(1).map((hook, span) => {
    const [from, to] = [new Vector3(...hooks[span]), new Vector3(...hook)];
    const count = Math.round(from.distanceTo(to) / BULB_GAP_METRES);
    const points = times(count + 1, (at) => {
      const share = at / count;
      return from
        .clone()
        .lerp(to, share)
        .add(new Vector3(0, -4 * sag * share * (1 - share), 0));
    });
    return [
      points.slice(1).map(({ x, y, z }, at) => {
        const bulb = {
          ...ball(paints[at % paints.length], [0.055, 0.07, 0.055], 6),
          blink: LEVEL.twinkle + (at % TWINKLES),
        };
        return put(bulb, [x, y - 0.07, z]);
      }),
      piece(new TubeGeometry(new CatmullRomCurve3(points), count, 0.006, 3), shining(INK)),
    ];
  });
}
