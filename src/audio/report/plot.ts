import type { Score } from '../../score/score.js';
import { formatTime } from '../../video/timing.js';
import { analysisOf, headline } from './analysis.js';
import { drawBeats, drawSections, drawSpectrum, drawTempo, drawWaveform, INK } from './plot-lanes.js';

const WIDTH = 1920;
const MARGIN = { left: 130, right: 50, top: 124, bottom: 64 };
const GAP = 12;
const LANES = [
  { name: 'sections', height: 190, draw: drawSections },
  { name: 'waveform', height: 220, draw: drawWaveform },
  { name: 'beats', height: 56, draw: drawBeats },
  { name: 'tempo', height: 64, draw: drawTempo },
  { name: 'spectrum', height: 190, draw: drawSpectrum },
];
const TICK_SECONDS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600];
const MOST_TICKS = 18;

/** A PNG of what was heard: sections with their energy, waveform, beats, tempo and spectrum on one time axis. */
export async function plotScore(score: Score, title: string): Promise<Buffer> {
  const { createCanvas } = await import('@napi-rs/canvas');
  const { bundledFont: font } = await import('../../assets/fonts/bundled-font.js');
  const width = WIDTH - MARGIN.left - MARGIN.right;
  const bottom = LANES.reduce((y, { height }) => y + height + GAP, MARGIN.top - GAP);
  const canvas = createCanvas(WIDTH, bottom + MARGIN.bottom);
  const pen = canvas.getContext('2d');
  const write = (text: string, pixels: number, colour: string, x: number, y: number, align: CanvasTextAlign): void => {
    Object.assign(pen, { font: font(pixels), fillStyle: colour, textAlign: align });
    pen.fillText(text, x, y, width);
  };
  pen.fillStyle = INK.paper;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  write(title, 36, INK.text, MARGIN.left, 64, 'left');
  write(headline(analysisOf(score)), 20, INK.faint, MARGIN.left, 100, 'left');

  let top = MARGIN.top;
  for (const { name, height, draw } of LANES) {
    write(name, 16, INK.faint, MARGIN.left - 16, top + height / 2 + 5, 'right');
    pen.save();
    pen.translate(MARGIN.left, top);
    pen.beginPath();
    pen.rect(0, 0, width, height);
    pen.clip();
    Object.assign(pen, { fillStyle: INK.lane, textAlign: 'left' }).fill();
    draw({ pen, width, height, score, font });
    pen.restore();
    top += height + GAP;
  }

  const step = TICK_SECONDS.find((seconds) => score.durationSeconds / seconds <= MOST_TICKS) ?? Infinity;
  for (let seconds = 0; seconds <= score.durationSeconds; seconds += step) {
    const x = MARGIN.left + Math.round((width * seconds) / score.durationSeconds);
    write(formatTime(seconds, 0), 16, INK.faint, x, bottom + 32, 'center');
    pen.fillRect(x, bottom + 4, 1, 8);
  }
  return canvas.encode('png');
}
