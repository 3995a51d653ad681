import { greatestDivisor } from '../maths/scalar.js';

/** Frames a second, as an exact fraction. */
export interface FrameRate {
  numerator: number;
  denominator: number;
}

export interface FrameRange {
  firstFrame: number;
  frameCount: number;
}

/** Forgives the rounding in a time such as 0.1, which is meant to be exactly frame 3. */
const TOLERANCE_FRAMES = 1e-6;
const SEGMENT_SECONDS = 4;

/** Reads `30`, `12.5` or `30000/1001`. `29.97` and its kin mean the broadcast rates that they are short for. */
export function parseFrameRate(text: string): FrameRate | undefined {
  const [, top, bottom = '1'] = /^(\d{1,7}(?:\.\d{1,15})?)(?:\/([1-9]\d{0,6}))?$/.exec(text.trim()) ?? [];
  const rate = Number(top) / Number(bottom);
  if (!(rate > 0)) return undefined;
  const whole = Number.isInteger(Number(top));
  const broadcast = [24, 30, 48, 60, 120].find((nominal) => Math.abs(rate - nominal / 1.001) < 0.005);
  if (!whole && broadcast) return { numerator: broadcast * 1000, denominator: 1001 };
  const [numerator, denominator] = whole ? [Number(top), Number(bottom)] : [Math.round(rate * 1000), 1000];
  const divisor = greatestDivisor(numerator, denominator);
  return { numerator: numerator / divisor, denominator: denominator / divisor };
}

/** Reads `12.5`, `1:05` or `1:02:03.5` as seconds. */
export function parseTime(text: string): number | undefined {
  if (!/^(\d+(:[0-5]?\d){0,2}(\.\d*)?|\.\d+)$/.test(text.trim())) return undefined;
  return text.split(':').reduce((seconds, part) => seconds * 60 + Number(part), 0);
}

/** As `m:ss.s`, or `h:mm:ss.s` from an hour up. */
export function formatTime(seconds: number, decimals = 1): string {
  const rounded = Number(seconds.toFixed(decimals));
  const [hours, minutes] = [Math.floor(rounded / 3600), Math.floor(rounded / 60) % 60];
  const rest = (rounded % 60).toFixed(decimals).padStart(decimals ? decimals + 3 : 2, '0');
  return hours ? `${hours}:${String(minutes).padStart(2, '0')}:${rest}` : `${minutes}:${rest}`;
}

export const framesPerSecond = ({ numerator, denominator }: FrameRate): number => numerator / denominator;
export const frameRateText = ({ numerator, denominator }: FrameRate): string => `${numerator}/${denominator}`;

export function frameSeconds(frameIndex: number, rate: FrameRate): number {
  return (frameIndex * rate.denominator) / rate.numerator;
}

/** The frame that is on screen at a time. */
export function frameAt(seconds: number, rate: FrameRate): number {
  return Math.floor(seconds * framesPerSecond(rate) + TOLERANCE_FRAMES);
}

/** The frames that are on screen at any time in a stretch; at least one. */
export function framesBetween(fromSeconds: number, toSeconds: number, rate: FrameRate): FrameRange {
  const firstFrame = frameAt(fromSeconds, rate);
  return {
    firstFrame,
    frameCount: Math.max(1, Math.ceil(toSeconds * framesPerSecond(rate) - TOLERANCE_FRAMES) - firstFrame),
  };
}

/**
 * Cuts a video into the pieces that are drawn and encoded alone. They depend only on the video, so any number of
 * workers gives the same bytes. Their count is even and their lengths equal, so that two cores finish together.
 */
export function splitIntoSegments({ firstFrame, frameCount }: FrameRange, rate: FrameRate): FrameRange[] {
  const seconds = frameSeconds(frameCount, rate);
  const count = Math.min(frameCount, seconds < 1 ? 1 : 2 * Math.max(1, Math.round(seconds / SEGMENT_SECONDS / 2)));
  const bound = (index: number): number => Math.round((frameCount * index) / count);
  return Array.from({ length: count }, (_, index) => ({
    firstFrame: firstFrame + bound(index),
    frameCount: bound(index + 1) - bound(index),
  }));
}
