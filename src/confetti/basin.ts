import type { Ground } from './emitter.js';

/** The space that a fountain fills, in metres. */
export interface Basin {
  /** The middle jet. */
  foot: readonly [number, number, number];
  halfWidth: number;
  height: number;
  pieceRadius: number;
  ground: Ground;
}

/** Jets lean less in a narrow basin. */
export function leanScaleOf({ halfWidth, height }: Basin): number {
  return (1.2 * halfWidth) / height;
}
