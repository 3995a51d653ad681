import type { Size } from '../../maths/pinhole.js';
import { clamp } from '../../maths/scalar.js';
import type { Box } from '../../show/models/text-art.js';
import type { Preset } from '../../show/preset.js';
import type { SafeArea } from '../../show/show.js';

export type Frame = Size & { safeArea: SafeArea };

/** Where a card may stand, and what is dimmed behind it. */
export interface CardArea extends Box {
  centred: boolean;
  scrim: Box;
}

const READABLE_PIXELS = 11;

export const shorterSide = ({ width, height }: Size): number => Math.min(width, height);
export const isWide = ({ width, height }: Size): boolean => width > height * 1.3;

/** A share of the shorter side in pixels. A small picture gets up to half as much again, to stay readable. */
export function typeSize(frame: Size, share: number): number {
  const pixels = share * shorterSide(frame);
  return clamp(READABLE_PIXELS, pixels, pixels * 1.5);
}

/** The whole pixels between these edges. */
export function boxBetween(left: number, top: number, right: number, bottom: number): Box {
  const [x, y] = [Math.ceil(left), Math.ceil(top)];
  return { x, y, width: Math.max(0, Math.floor(right) - x), height: Math.max(0, Math.floor(bottom) - y) };
}

/** The safe area, cut down to the shares of the picture that are given. */
export function safeBox({ width, height, safeArea }: Frame, { left = 0, top = 0, right = 1, bottom = 1 } = {}): Box {
  return boxBetween(
    width * Math.max(left, safeArea.left),
    height * Math.max(top, safeArea.top),
    width * Math.min(right, 1 - safeArea.right),
    height * Math.min(bottom, 1 - safeArea.bottom),
  );
}

/** The part of the safe area that shares the picture's middle, where the dancer is. */
export function centredBox(frame: Frame, { top = 0, bottom = 1, margin = 0 } = {}): Box {
  const side = Math.max(margin, frame.safeArea.left, frame.safeArea.right);
  return safeBox(frame, { left: side, right: 1 - side, top, bottom });
}

/** The largest part of the box that is above, below or to one side of the obstacle. */
export function clearOf(box: Box, obstacle: Box | undefined, gap: number): Box {
  if (!obstacle) return box;
  const [right, bottom] = [box.x + box.width, box.y + box.height];
  const [before, after] = [obstacle.x - gap, obstacle.x + obstacle.width + gap];
  const [above, below] = [obstacle.y - gap, obstacle.y + obstacle.height + gap];
  return [
    boxBetween(box.x, box.y, right, Math.min(bottom, above)),
    boxBetween(box.x, Math.max(box.y, below), right, bottom),
    boxBetween(box.x, box.y, Math.min(right, before), bottom),
    boxBetween(Math.max(box.x, after), box.y, right, bottom),
  ].reduce((best, part) => (part.width * part.height > best.width * best.height ? part : best));
}

/** A directed camera makes room for the card beside or above the dancer. Any other has its subject in the middle. */
export function openingArea(frame: Frame, { camera, cast }: Preset): CardArea {
  const { width, height, safeArea } = frame;
  const roomy = camera.mode === 'directed' && cast.visible;
  if (isWide(frame)) {
    const box = safeBox(
      frame,
      roomy ? { left: 0.065, right: 0.5, top: 0.1, bottom: 0.9 } : { right: 0.3, bottom: 0.42 },
    );
    const scrim = boxBetween(0, 0, box.x + box.width, roomy ? height : box.y + box.height);
    return { ...box, centred: false, scrim };
  }
  const box = centredBox(frame, { margin: 0.07, bottom: roomy ? 0.37 : Math.max(0.2, safeArea.top + 0.11) });
  return { ...box, centred: true, scrim: boxBetween(0, 0, width, box.y + box.height) };
}

export function closingArea(frame: Frame): CardArea {
  const shares = isWide(frame) ? { margin: 0.2, top: 0.17, bottom: 0.83 } : { margin: 0.1, top: 0.2, bottom: 0.8 };
  return { ...centredBox(frame, shares), centred: true, scrim: boxBetween(0, 0, frame.width, frame.height) };
}
