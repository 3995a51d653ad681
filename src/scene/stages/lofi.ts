import { Group } from 'three';
import type { Part, SceneContext } from '../part.js';

export function createLofiStage(_context: SceneContext): Part {
  return { object: new Group(), update() {} };
}
