import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { hear, noise, playForm, signal, sine } from './signals.js';

const verse = { bars: 8, chords: [0, 5, 0, 7], drums: true, bass: true };
const chorus = { bars: 8, chords: [3, 10, 8, 5], drums: true, bass: true, lead: true };
const sparse = { bars: 4, chords: [0, 2] };
const field = (sections, name) => sections.map((section) => section[name]);
const pop = playForm([sparse, verse, chorus, verse, chorus, { ...sparse, chords: [9] }, chorus, sparse]);

describe('sections', () => {
  it.each([
    ['a dynamic master', (sample) => sample],
    ['a crushed master', (sample) => Math.tanh(5 * sample)],
  ])('follow the form of a pop song on %s', (_, master) => {
    const { sections } = hear(pop.samples.map(master), { given: pop.beats });
    expect(field(sections, 'start')).toEqual(pop.starts);
    expect(field(sections, 'kind').join(' ')).toBe('intro verse chorus verse chorus break drop outro');
    expect(field(sections, 'label').slice(1, 7).join('')).toMatch(/^BCBC[AD]C$/);
    const [intro, first, refrain] = field(sections, 'energy');
    expect(refrain).toBeGreaterThan(0.95);
    expect(first).toBeLessThan(refrain - 0.15);
    expect(intro).toBeLessThan(first - 0.15);
  });

  it('mark builds, drops and breaks', () => {
    const [pad, build] = [
      { ...sparse, bars: 8 },
      { ...sparse, bars: 8, riser: true },
    ];
    const song = playForm([pad, build, chorus, pad, build, chorus]);
    const { sections } = hear(song.samples, { given: song.beats });
    expect(field(sections, 'start')).toEqual(song.starts);
    expect(field(sections, 'kind').join(' ')).toBe('intro build drop break build drop');
  });

  it('give a loop one label, in whole phrases', () => {
    const song = playForm([{ ...verse, bars: 48 }]);
    const { sections } = hear(song.samples, { given: song.beats });
    expect(new Set(field(sections, 'label')).size).toBe(1);
    expect(sections.length).toBeLessThanOrEqual(6);
    for (const { start } of sections) expect(start % 8).toBe(0);
  });

  it('are found without beats', () => {
    const drone = (t, at) => (t >= 20 && t < 40 ? 0.2 * sine(110, t) + 0.1 * noise(at) : 0.05 * sine(330, t));
    const { sections } = hear(signal(60, drone), { given: [] });
    expect(field(sections, 'start')).toEqual([0, 20, 40]);
    expect(field(sections, 'label').join('')).toBe('ABA');
    expect(field(sections, 'kind').join(' ')).toBe('intro chorus outro');
  });

  it('tile audio of any length, whatever its beats', () => {
    const lengths = fc.oneof(fc.integer({ min: 1, max: 3000 }), fc.integer({ min: 1, max: 240_000 }));
    const beats = fc.array(fc.record({ tenths: fc.nat(120), barPosition: fc.integer({ min: 1, max: 4 }) }));
    fc.assert(
      fc.property(lengths, beats, (length, loose) => {
        const times = new Map(loose.map(({ tenths, barPosition }) => [tenths / 10, barPosition]));
        const given = [...times]
          .sort((a, b) => a[0] - b[0])
          .map(([seconds, barPosition]) => ({ seconds, barPosition }));
        const { sections, durationSeconds } = hear(pop.samples.subarray(100_000, 100_000 + length), { given });
        expect([...field(sections, 'start'), durationSeconds]).toEqual([0, ...field(sections, 'end')]);
        for (const { start, end, energy } of sections) expect(end > start && energy >= 0 && energy <= 1).toBe(true);
      }),
      { numRuns: 25 },
    );
  });
});

describe('accents', () => {
  const song = playForm([verse]);
  const { accents } = hear(song.samples, { given: song.beats });
  const isNear = (a, b) => Math.abs(a - b) < 0.015;

  it.each(['kick', 'snare', 'hat'])('include every %s, on time', (drum) => {
    expect(song[drum].filter((seconds) => !accents[drum].some((accent) => isNear(accent.seconds, seconds)))).toEqual(
      [],
    );
  });

  it('tell kicks from snares, and both from hats', () => {
    expect([accents.kick.length, accents.snare.length]).toEqual([song.kick.length, song.snare.length]);
  });

  it('find no drums in chords, and no onsets in steady noise', () => {
    const { kick, snare } = hear(playForm([sparse]).samples, { given: song.beats }).accents;
    expect([...kick, ...snare]).toEqual([]);
    const { onset } = hear(
      signal(5, (_, at) => 0.2 * noise(at)),
      { given: song.beats },
    ).accents;
    expect(onset.filter(({ seconds }) => seconds > 0.05)).toEqual([]);
  });
});
