import type { SKRSContext2D } from '@napi-rs/canvas';
import { clamp, lerp } from '../../maths/scalar.js';
import { sectionIndexAt } from '../../score/readings.js';
import { HOPS_PER_SECOND, type Score, SPECTRUM_BANDS } from '../../score/score.js';
import { meanOf, quantiles } from '../series.js';

export const INK = { paper: '#0f0e1a', lane: '#181729', faint: '#8c89ad', text: '#f4f2ff' };
const SECTION_COLOURS = ['#5ac8fa', '#ff5d8f', '#ffc145', '#7be0ad', '#b18cff', '#ff8a5c', '#6f9bff', '#d7e36b'];
/** Red, green and blue from silence to full level. */
const SPECTRUM_RAMP = [
  [24, 23, 41],
  [58, 34, 118],
  [176, 54, 142],
  [255, 130, 96],
  [255, 240, 190],
];

/** A strip of the plot. The pen's origin is its top left corner, and its width is the song's length. */
export interface Lane {
  pen: SKRSContext2D;
  width: number;
  height: number;
  score: Score;
  font(pixels: number): string;
}

function colourOf(label: string): string {
  const index = [...label].reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 64, 0) - 1;
  return SECTION_COLOURS[index % SECTION_COLOURS.length];
}

function xOf({ width, score }: Lane, seconds: number): number {
  return (width * seconds) / score.durationSeconds;
}

/** The hops under a column of pixels: at least one. */
function hopsAt({ width, score }: Lane, x: number): [from: number, to: number] {
  const [from, to] = [x, x + 1].map((edge) => Math.floor((edge / width) * score.durationSeconds * HOPS_PER_SECOND));
  return [from, Math.max(to, from + 1)];
}

/** A block for each section, as tall as its energy. */
export function drawSections(lane: Lane): void {
  const { pen, height, score } = lane;
  const captionHeight = 58;
  for (const { start, end, label, kind, energy } of score.sections) {
    const x = xOf(lane, start);
    const width = xOf(lane, end) - x;
    const blockHeight = Math.max(3, energy * (height - captionHeight));
    pen.fillStyle = colourOf(label);
    pen.fillRect(x, height - blockHeight, width - Math.min(3, width / 4), blockHeight);
    const write = (text: string, pixels: number, y: number, colour: string): void => {
      pen.font = lane.font(pixels);
      pen.fillStyle = colour;
      if (pen.measureText(text).width + 10 <= width) pen.fillText(text, x + 6, y);
    };
    write(label, 22, height - blockHeight - 28, colourOf(label));
    write(kind, 15, height - blockHeight - 9, INK.text);
    if (blockHeight > 22) write(energy.toFixed(2), 14, height - 7, INK.paper);
  }
}

/** The outline of the sound in its section's colour, with the bass as a brighter core. */
export function drawWaveform(lane: Lane): void {
  const { pen, width, height, score } = lane;
  for (let x = 0; x < width; x++) {
    const [from, to] = hopsAt(lane, x);
    pen.fillStyle = colourOf(score.sections[sectionIndexAt(score.sections, from / HOPS_PER_SECOND)].label);
    const whole = (0.92 * meanOf(score.envelopes.loudness, from, to)) / 255;
    const core = (0.7 * whole * meanOf(score.envelopes.bass, from, to)) / 255;
    for (const size of [whole, core]) {
      pen.globalAlpha = size === whole ? 0.55 : 1;
      pen.fillRect(x, (height * (1 - size)) / 2, 1, height * size);
    }
  }
}

export function drawSpectrum(lane: Lane): void {
  const { pen, width, height, score } = lane;
  const image = pen.createImageData(width, height);
  const levels = new Float32Array(SPECTRUM_BANDS + 1);
  for (let x = 0; x < width; x++) {
    const [from, to] = hopsAt(lane, x);
    levels.fill(0);
    for (let at = from * SPECTRUM_BANDS; at < to * SPECTRUM_BANDS; at++) {
      levels[at % SPECTRUM_BANDS] += score.chart.spectrum[at] / 255 / (to - from);
    }
    for (let y = 0; y < height; y++) {
      const band = (1 - y / (height - 1)) * (SPECTRUM_BANDS - 1);
      const level = lerp(levels[Math.floor(band)], levels[Math.floor(band) + 1], band % 1);
      const stop = clamp(level, 0, 0.999) * (SPECTRUM_RAMP.length - 1);
      const [low, high] = SPECTRUM_RAMP.slice(Math.floor(stop));
      image.data.set([...low.map((value, channel) => lerp(value, high[channel], stop % 1)), 255], 4 * (y * width + x));
    }
  }
  const { e: left, f: top } = pen.getTransform();
  pen.putImageData(image, left, top);
}

/** A tick for each beat, taller on downbeats and fainter where the pulse is doubtful. Too many merge into a band. */
export function drawBeats(lane: Lane): void {
  const { pen, width, height, score } = lane;
  const spacing = width / score.beats.length;
  for (const { seconds, barPosition, confidence } of score.beats) {
    const isDownbeat = barPosition === 1;
    if (!isDownbeat && spacing < 2.5) continue;
    const tickHeight = height * (isDownbeat ? 0.76 : 0.36);
    pen.globalAlpha = lerp(0.2, 1, confidence);
    pen.fillStyle = isDownbeat ? INK.text : INK.faint;
    pen.fillRect(Math.round(xOf(lane, seconds)), (height - tickHeight) / 2, spacing > 12 ? 2 : 1, tickHeight);
  }
}

/** The tempo over every two bars. */
export function drawTempo(lane: Lane): void {
  const { pen, height, score } = lane;
  const { beats } = score;
  const span = Math.min(2 * score.beatsPerBar, beats.length - 1);
  const points = (span > 0 ? beats.slice(span) : []).map((beat, at) => ({
    x: xOf(lane, (beats[at].seconds + beat.seconds) / 2),
    bpm: (60 * span) / (beat.seconds - beats[at].seconds),
  }));
  if (points.length === 0) return;
  const [slow, fast] = quantiles(
    points.map(({ bpm }) => bpm),
    0.03,
    0.97,
  );
  const [low, high] = [Math.floor(0.95 * slow), Math.ceil(1.05 * fast)];
  pen.fillStyle = SECTION_COLOURS[3];
  for (const { x, bpm } of points) pen.fillRect(x - 1.5, (height * (high - bpm)) / (high - low) - 1.5, 3, 3);
  pen.font = lane.font(12);
  pen.fillStyle = INK.faint;
  pen.fillText(`${high}`, 6, 15);
  pen.fillText(`${low}`, 6, height - 6);
}
