import type { Part, SceneContext } from '../part.js';
import { createPlainStage } from './plain.js';

export function createFountainStage(context: SceneContext): Part {
  return createPlainStage(context);
}
