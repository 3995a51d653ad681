import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { editBeatGrid } from '../../src/audio/beat-grid.js';
import { formatBeatsFile, parseBeatsFile } from '../../src/audio/beats-file.js';
import { placeInBars } from '../../src/audio/given-beats.js';
import { InputError } from '../../src/errors.js';

const TIMES = [0.5, 1, 1.5, 2];
const parse = (text) => parseBeatsFile(text, 'song.beats');
const pairs = (beats) => beats.map(({ seconds, barPosition }) => [seconds, barPosition]);
const grid = (count, beatsPerBar = 4, first = 0) =>
  Array.from({ length: count }, (_, at) => ({
    seconds: at / 2,
    barPosition: ((at + first) % beatsPerBar) + 1,
    confidence: 1,
  }));

describe('a beats file', () => {
  it.each([
    ['our own', '0.5\t3\n1.0\t1\n1.5\t2\n2.0\t3\n'],
    ['with comments, blank lines and spaces', '# fixed\n\n 0.5  3 \n1 1\n\n1.5 2\n2 3'],
    ['unsorted, with a beat twice', '2\t3\n0.5\t3\n1.5\t2\n1\t1\n1.5\t2\n'],
    ['from a spreadsheet', 'Time,Beat\n"0.5","3"\n1,1\n1.5,2\n2,3\n,\n'],
    ['with decimal commas', '0,5;3\n1;1\n1,5;2\n2;3\n'],
    ['with clock times', '0:00.5\t3\n0:01\t1\n0:01.5\t2\n0:00:02\t3\n'],
    ['counted from zero', '0.5\t2\n1\t0\n1.5\t1\n2\t2\n'],
    ['labelled bar.beat', '0.5\t0.5\t1.3\n1\t1\t2.1\n1.5\t1.5\t2.2\n2\t2\t2.3\n'],
    ['Audacity labels', '0.500000\t0.500000\t3\n\\\t20.0\t90.0\n1.000000\t1.000000\t1\n1.5\t1.7\t2\n2.0\t2.0\t3\n'],
    ['Audacity labels in German', '0,500000\t0,500000\t3\n1,000000\t1,000000\t1\n1,5\t1,5\t2\n2,0\t2,0\t3\n'],
  ])('is read: %s', (_, text) => {
    expect(pairs(parse(text))).toEqual(TIMES.map((seconds, at) => [seconds, [3, 1, 2, 3][at]]));
  });

  it.each([
    ['times alone', '0.5\n1\n1.5\n2'],
    ['times with decimal commas', '0,5\n1,0\n1,5\n2,0'],
    ['empty labels', TIMES.map((seconds) => `${seconds.toFixed(6)}\t${seconds.toFixed(6)}\t\n`).join('')],
    ['labels with words', TIMES.map((seconds) => `${seconds}\t${seconds}\tbeat, here\n`).join('')],
  ])('has no bars when it is %s', (_, text) => {
    expect(pairs(parse(text))).toEqual(TIMES.map((seconds) => [seconds, undefined]));
  });

  it('does not take numbered labels for positions', () => {
    const text = grid(40).map(({ seconds }, at) => `${seconds}\t${seconds}\t${at + 1}\n`);
    expect(parse(text.join('')).filter(({ barPosition }) => barPosition)).toEqual([]);
  });

  it.each([
    ['0.5\t1\n-1\t2\n', /line 2: -1 is before/],
    ['0.5\t1\n\nl.0\t2\n', /line 3: expected a time/],
    ['0.5\n0.51\n', /line 2: .* 10 ms after the one on line 1/],
    ['0.5\t1\n1\t0.25\n', /line 2: "0.25" is not a position/],
    ['0.5\t1\n1\t99\n', /line 2: a bar has at most/],
    ['500\n1000\n1500\n', /line 2: .* in seconds/],
    ['1,1\n2,2\n3,3\n', /line 1: "1,1" may be one number or two/],
    ['NaN\t1\n1\t2\n', /line 1: expected a time/],
    ['0.5\t1\n#REF!\t2\n', /line 2: expected a time/],
    ['0.5\t1\n\t2\n', /line 2: the time is missing/],
    ['la la la\n', /line 1: expected a time/],
  ])('is refused with its line: %j', (text, message) => {
    expect(() => parse(text)).toThrow(message);
  });

  it('reads back as it was written', () => {
    const steps = fc.array(fc.integer({ min: 2000, max: 20_000 }), { minLength: 2, maxLength: 40 });
    fc.assert(
      fc.property(steps, fc.integer({ min: 2, max: 7 }), fc.nat(6), (periods, metre, first) => {
        let ticks = 0;
        const beats = grid(periods.length, metre, first).map((beat, at) => {
          ticks += periods[at];
          return { ...beat, seconds: ticks / 10_000 };
        });
        expect(pairs(parse(formatBeatsFile(beats)))).toEqual(pairs(beats));
      }),
    );
  });

  it('is ascending beats or an InputError, whatever it holds', () => {
    const pieces = fc.array(fc.constantFrom(...'0123456789..,,\t\t\n\n\n-:e"; #\\a', '1e99', 'NaN'), { maxLength: 40 });
    fc.assert(
      fc.property(
        fc.oneof(
          fc.string({ unit: 'binary' }),
          pieces.map((parts) => parts.join('')),
        ),
        (text) => {
          let beats = [];
          try {
            beats = placeInBars(parse(text), { beats: [], beatsPerBar: 4 }, []).beats;
          } catch (error) {
            expect(error).toBeInstanceOf(InputError);
          }
          for (const [at, { seconds, barPosition }] of beats.entries()) {
            expect(
              seconds > (beats[at - 1]?.seconds ?? -1e-9) && Number.isInteger(barPosition) && barPosition >= 1,
            ).toBe(true);
          }
        },
      ),
      { numRuns: 2000 },
    );
  });
});

describe('bars', () => {
  const heard = { beats: grid(64, 3, 1), beatsPerBar: 3 };

  it('are counted through beats that have no position', () => {
    const given = heard.beats.map(({ seconds, barPosition }) =>
      barPosition === 1 ? { seconds, barPosition } : { seconds },
    );
    expect(placeInBars(given, { beats: [], beatsPerBar: 4 }, [])).toEqual(heard);
  });

  it('come from the music when the file has none, even across a missing beat', () => {
    const beats = heard.beats.toSpliced(31, 1);
    const placed = placeInBars(
      beats.map(({ seconds }) => ({ seconds })),
      heard,
      [],
    ).beats;
    const outside = (_, at) => at < 29 || at > 31;
    expect(placed.filter(outside)).toEqual(beats.filter(outside));
  });
});

describe('a beat grid', () => {
  const score = { beats: grid(17), beatsPerBar: 4, bpm: 120, durationSeconds: 8.1 };
  const downbeats = ({ beats }) => beats.filter((beat) => beat.barPosition === 1).map((beat) => beat.seconds);

  it.each([
    [{ kind: 'halve' }, 60, [0, 4, 8]],
    [{ kind: 'double' }, 240, [0, 1, 2, 3, 4, 5, 6, 7, 8]],
    [{ kind: 'nudge', seconds: -0.25 }, 120, [1.75, 3.75, 5.75, 7.75]],
    [{ kind: 'shiftBar', beats: 1 }, 120, [0.5, 2.5, 4.5, 6.5]],
  ])('takes the edit %j', (edit, bpm, expected) => {
    const edited = editBeatGrid(score, edit);
    expect([edited.bpm, downbeats(edited)]).toEqual([bpm, expected]);
  });
});
