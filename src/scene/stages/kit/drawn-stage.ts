import { Group } from 'three';
import type { Moment } from '../../../show/moment.js';
import type { Part, SceneContext } from '../../part.js';
import { createHorizon, type HorizonColors } from './horizon.js';
import { Pen } from './pen.js';
import { createQuadBuffer } from './quad-buffer.js';

/** A set made of a sky, a floor and flat scenery. The scenery is always behind or under the cast. */
export interface Design {
  colors(moment: Moment): HorizonColors;
  draw(pen: Pen, moment: Moment): void;
}

export function drawnStage(design: Design): (context: SceneContext) => Part {
  return (context) => {
    const horizon = createHorizon(context);
    const quads = createQuadBuffer(context);
    const pen = new Pen(quads);
    return {
      object: new Group().add(horizon.object, quads.mesh),
      update(moment) {
        horizon.paint(design.colors(moment));
        pen.begin(moment.camera);
        design.draw(pen, moment);
        quads.commit();
      },
    };
  };
}
