import { HOPS_PER_SECOND, type SectionKind } from '../../score/score.js';
import type { Performance } from '../../show/performance.js';
import type { Span } from '../../show/show.js';

const SECTIONS = { top: 0, height: 20 };
const WAVE = { top: 22, height: 62 };
const SHOTS = { top: 86, height: 18 };
/** Closer than this, lines would merge into a wash. */
const LEAST_BEAT_PIXELS = 5;
const SECTION_COLORS: Record<SectionKind, string> = {
  intro: '#2f3f73',
  verse: '#245a78',
  build: '#74457f',
  chorus: '#a82d66',
  drop: '#b5343f',
  break: '#22645b',
  outro: '#3e3866',
};

/** Draws sections, waveform, beats and shots for the stretch in view. What a render leaves out is dimmed. */
export function drawLanes(canvas: HTMLCanvasElement, { show, plan }: Performance, view: Span, excerpt: Span): void {
  const { clientWidth: width, clientHeight: height } = canvas;
  const { sections, envelopes, beats, bpm, beatsPerBar } = show.score;
  Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = '11px system-ui, sans-serif';
  pen.textBaseline = 'middle';
  const perSecond = width / (view.end - view.start);
  const xOf = (seconds: number): number => (seconds - view.start) * perSecond;

  function block({ start, end }: Span, lane: typeof WAVE, color: string, ink: string, names: string[]): void {
    const [left, right] = [Math.max(0, xOf(start)), Math.min(width + 1, xOf(end))];
    if (right <= left) return;
    pen.fillStyle = color;
    pen.fillRect(left, lane.top, Math.max(0.5, right - left - 1), lane.height);
    pen.fillStyle = ink;
    const name = names.find((each) => pen.measureText(each).width + 9 < right - left);
    if (name) pen.fillText(name, left + 5, lane.top + lane.height / 2 + 0.5);
  }

  function wave(envelope: Uint8Array, scale: number, color: string): void {
    pen.fillStyle = color;
    for (let x = 0; x < width; x++) {
      const [from, to] = [x, x + 1].map((at) => Math.round((view.start + at / perSecond) * HOPS_PER_SECOND));
      const levels = envelope.subarray(from, Math.max(to, from + 1));
      const mean = levels.reduce((sum, level) => sum + level, 0) / Math.max(1, levels.length);
      const tall = Math.max(1, (mean / 255) * scale * WAVE.height);
      pen.fillRect(x, WAVE.top + (WAVE.height - tall) / 2, 1, tall);
    }
  }

  for (const section of sections) {
    const { kind, label } = section;
    block(section, SECTIONS, SECTION_COLORS[kind], '#fff', [`${label} · ${kind}`, kind, label]);
  }
  for (const shot of plan.shots) {
    if (show.preset.camera.mode === 'directed') block(shot, SHOTS, '#262435', '#b9b5cf', [shot.kind]);
  }
  const { mode, keyframes } = show.preset.camera;
  if (mode !== 'directed') block(view, SHOTS, '#262435', '#b9b5cf', mode === 'keyframes' ? [] : [`camera: ${mode}`]);
  wave(envelopes.loudness, 0.84, '#5d54a8');
  wave(envelopes.bass, 0.45, '#9d92f5');

  const beatPixels = (60 / bpm) * perSecond;
  for (const { seconds, barPosition } of beats) {
    const isBar = barPosition === 1;
    if (beatPixels * (isBar ? beatsPerBar : 1) < LEAST_BEAT_PIXELS) continue;
    const x = Math.round(xOf(seconds));
    pen.fillStyle = isBar ? '#4fd8ff' : '#ffffff90';
    pen.fillRect(x, WAVE.top, 1, isBar ? 7 : 4);
    if (beatPixels < LEAST_BEAT_PIXELS) continue;
    pen.fillStyle = isBar ? '#4fd8ff70' : '#ffffff24';
    pen.fillRect(x, WAVE.top, 1, WAVE.height);
  }

  pen.fillStyle = '#ffd75e';
  for (const { at } of mode === 'keyframes' ? keyframes : []) {
    pen.fill(new Path2D(`M${xOf(at)} ${SHOTS.top + 3} l6 6 l-6 6 l-6 -6z`));
  }
  pen.fillStyle = '#0c0b12b0';
  pen.fillRect(0, 0, Math.max(0, xOf(excerpt.start)), height);
  pen.fillRect(Math.max(0, xOf(excerpt.end)), 0, width, height);
}
