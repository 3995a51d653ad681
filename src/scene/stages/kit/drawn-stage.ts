import { Group } from 'three';
import type { Moment } from '../../../show/moment.js';
import type { Part, SceneContext } from '../../part.js';
import { createSceneryCanvas, type HorizonColors } from './canvas.js';
import { Pen } from './pen.js';

/** A set made of a sky, a floor and flat scenery. The scenery is always behind or under the cast. */
export interface Design {
  colors(moment: Moment): HorizonColors;
  draw(pen: Pen, moment: Moment): void;
}

export function drawnStage(design: Design): (context: SceneContext) => Part {
  return ({ pixels }) => {
    const canvas = createSceneryCanvas(pixels);
    const pen = new Pen(canvas);
    return {
      object: new Group(),
      paints: 'smooth',
      cover() {},
      update(moment) {
        pen.lookFrom(moment.camera);
        design.draw(pen, moment);
        canvas.paint(moment.camera, design.colors(moment));
      },
    };
  };
}
