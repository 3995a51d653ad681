import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { loadLyrics, parseLyrics } from '../../src/assets/lyrics/lyrics.js';
import { InputError } from '../../src/errors.js';
import { lyricAt } from '../../src/show/text/timing.js';
import { folderOf } from './support.js';

const round = (seconds) => Math.round(seconds * 1000) / 1000;
const linesOf = (text) => parseLyrics(text, 'The file').map(({ start, end, text }) => [round(start), round(end), text]);
const wordsOf = (text, index = 0) => {
  const line = parseLyrics(text, 'The file')[index];
  return line.words.map(({ from, to, start, end }) => [line.text.slice(from, to), round(start), round(end)]);
};

describe('LRC', () => {
  it('repeats a line at each of its times, and ends one at a blank line or after a long wait', () => {
    expect(linesOf('[ar:Someone]\n[00:01.50][00:20]Chorus\n[00:03.00] Verse \n[00:05.00]')).toEqual([
      [1.5, 3, 'Chorus'],
      [3, 5, 'Verse'],
      [20, 30, 'Chorus'],
    ]);
  });

  it.each([
    ['[01:02.5]', 62.5],
    ['[01:02.050]', 62.05],
    ['[01:02:50]', 62.5],
    ['[1:02,50]', 62.5],
    ['[1:00:02.50]', 3602.5],
    ['[100:00]', 6000],
    ['[OFFSET: +500]\n[00:02]', 1.5],
    ['[offset:-500]\n[00:02]', 2.5],
    ['[offset:3000]\n[00:02]', 0],
  ])('reads %j as %d s', (tags, seconds) => expect(linesOf(`${tags}la`)[0][0]).toBe(seconds));

  it('times words and syllables, and moves them with a repeat and the offset', () => {
    const text = '[offset:1000]\n[00:02][00:12]<00:02.00> Hel<00:02.50>lo <00:03.00> you<00:04.00>';
    expect(wordsOf(text, 1)).toEqual([
      ['Hel', 11, 11.5],
      ['lo', 11.5, 12],
      ['you', 12, 13],
    ]);
    expect(linesOf(text)[1][2]).toBe('Hello you');
  });

  it('takes one tag after the text as the end of the line', () => {
    expect(linesOf('[00:01.00]Hello[00:03.00]')).toEqual([[1, 3, 'Hello']]);
  });

  it('stacks a translation under its line', () => {
    expect(linesOf('[00:01]Hola\n[00:01]Hello\n[00:02]')).toEqual([[1, 2, 'Hola\nHello']]);
  });

  it('names a line whose time is mistyped', () => {
    expect(() => linesOf('[00:01]a\n[00:0x.00]b')).toThrow('bad time on line 2');
  });
});

describe('SRT and WebVTT', () => {
  const SRT =
    '1\n00:00:01,000 --> 00:00:02,500\n{\\an8}<i>♪ Rock &amp; roll ♪</i>\nI <3 <font color="red">you</font>\n\n2\n00:00:03,000 --> 00:00:04,000\n1999\n';
  const EXPECTED = [
    [1, 2.5, 'Rock & roll\nI <3 you'],
    [3, 4, '1999'],
  ];

  it.each([
    ['as written', SRT],
    ['double-spaced', SRT.replaceAll('\n', '\n\n')],
    ['without blank lines', SRT.replaceAll('\n\n', '\n')],
    ['without numbers', SRT.replace(/^\d\n/gm, '')],
  ])('reads SRT %s', (_, text) => expect(linesOf(text)).toEqual(EXPECTED));

  it('reads a file with a byte order mark and CRLF', async () => {
    const given = folderOf({ 'a.srt': `\ufeff${SRT.replaceAll('\n', '\r\n')}` })('a.srt');
    expect(await loadLyrics({ given, beside: [], tags: [], songPath: '' }, { onInput() {} })).toEqual(
      parseLyrics(SRT, ''),
    );
  });

  it('leaves out the names, comments, voices and ruby of WebVTT, and times its words', () => {
    const text =
      'WEBVTT\n\nintro\n00:01.000 --> 00:03.000 line:0\n<v Ann>One <00:02.000><c.loud>&lt;i&gt;</c>\n\nNOTE about\nthis\n\nnext\n00:04.000 --> 00:05.000\n<ruby>夜<rt>よる</rt></ruby>';
    expect(linesOf(text)).toEqual([
      [1, 3, 'One <i>'],
      [4, 5, '夜'],
    ]);
    expect(wordsOf(text)).toEqual([
      ['One', 1, 2],
      ['<i>', 2, 2.8],
    ]);
  });

  it('stacks two voices, but not a slight overlap', () => {
    expect(linesOf('0:00 --> 0:10.1\nA\n\n0:02 --> 0:03\nB\n\n0:20 --> 0:21.1\nC\n\n0:21 --> 0:22\nD')).toEqual([
      [0, 2, 'A'],
      [2, 3, 'A\nB'],
      [3, 10.1, 'A'],
      [20, 21, 'C'],
      [21, 22, 'D'],
    ]);
  });

  it('names a cue that ends before it starts', () => {
    expect(() => linesOf('1\n00:00:05,000 --> 00:00:02,000\na')).toThrow('line 2. It ends before it starts');
  });
});

it('refuses what is past the limits', () => {
  expect(() => linesOf('[00:01]a\n'.repeat(10_001))).toThrow('limit of 10000 timed lines');
  expect(() => linesOf(`[00:01]${'a'.repeat(501)}`)).toThrow('limit of 500 characters');
  expect(() => linesOf('[00:01]'.repeat(500_000))).toThrow(InputError);
});

it('gives ordered lines with their words inside them, or an InputError, for any text', () => {
  const time = fc.tuple(fc.nat(1), fc.nat(20)).map(([minutes, seconds]) => `0${minutes}:${seconds}.5`);
  const scrap = fc.oneof(
    fc.string({ unit: 'binary', maxLength: 4 }),
    fc.constantFrom('\n', '\n\n', ' ', 'la', '[offset:9000]', 'WEBVTT', '&#0;', '<i>', '-->', '7'),
    time.map((text) => `\n[${text}]`),
    time.map((text) => `<${text}>`),
  );
  const cue = fc.tuple(time, time).map(([start, end]) => `\n${start} --> ${end}\n`);
  const scraps = fc.oneof(fc.array(scrap, { maxLength: 30, size: 'max' }), fc.array(fc.oneof(scrap, scrap, cue)));
  fc.assert(
    fc.property(scraps, (parts) => {
      let lines = [];
      try {
        lines = parseLyrics(parts.join(''), 'The file');
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
      }
      lines.forEach(({ start, end, text, words }, index) => {
        expect(start).toBeGreaterThanOrEqual(lines[index - 1]?.end ?? 0);
        expect(end).toBeGreaterThan(start);
        expect(text).toMatch(/^\S(.*\S)?$/s);
        for (const word of words)
          expect(word.from < word.to && word.to <= text.length && word.start <= word.end).toBe(true);
      });
    }),
    { numRuns: 1000 },
  );
});

it('shows a line whole for all of its span, and does not blink between close lines', () => {
  const lines = [
    { start: 1, end: 2 },
    { start: 2.1, end: 3 },
  ];
  expect([0.5, 1, 2.05, 2.1, 2.99, 3.5].map((seconds) => lyricAt(lines, seconds))).toEqual([
    undefined,
    ...[0, 0, 1, 1].map((index) => ({ index, opacity: 1 })),
    undefined,
  ]);
});
