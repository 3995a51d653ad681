import { describe, expect, it } from 'vitest';
import { straighten } from '../../src/audio/beats/steady-grid.js';
import { hashUnit } from '../../src/maths/random.js';
import { grid } from './signals.js';

function straightened(times: number[]) {
  return straighten(times.map((seconds) => ({ seconds, strength: 0.9, isSteady: false }))).map((beat) => beat.seconds);
}

function worstError(found: number[], times: number[]) {
  expect(found.length).toBe(times.length);
  return Math.max(...found.map((seconds, index) => Math.abs(seconds - times[index])));
}

describe('straightening', () => {
  it('takes the jitter out of a steady run', () => {
    const times = grid(1, 128, 200);
    expect(
      worstError(straightened(times.map((seconds, beat) => seconds + 0.008 * (hashUnit(1, beat) - 0.5))), times),
    ).toBeLessThan(0.001);
  });

  it('overrules a spell on the off-beat', () => {
    const times = grid(1, 120, 96);
    expect(
      worstError(straightened(times.map((seconds, beat) => seconds + (beat >= 40 && beat < 60 ? 0.25 : 0))), times),
    ).toBeLessThan(1e-6);
  });

  it('leaves rubato as it was played', () => {
    const times = grid(1, 90, 64).map((seconds, beat) => seconds + 0.12 * Math.sin(beat));
    expect(straightened(times)).toEqual(times);
  });

  it('does not impose the tempo of a short intro on a song that later happens to cross its grid', () => {
    const intro = grid(0, 168.5, 13);
    const times = [...intro, ...grid(intro[12] + 0.42, 170, 200)];
    expect(worstError(straightened(times), times)).toBeLessThan(0.03);
  });
});
