import { decodeHTMLStrict } from 'entities/decode';
import { InputError } from '../../errors.js';
import { checkLineCount, checkLineLength } from './limits.js';
import { type LyricLine, lineOf } from './lines.js';

const TIME = String.raw`(?:\d{1,3}:)?\d{1,3}:\d{1,2}(?:[.,]\d{1,6})?`;
const TIMING = new RegExp(String.raw`^(${TIME})\s*-->\s*(${TIME})(?:\s|$)`);
const WORD_TAG = new RegExp(`<(${TIME})>`);
/** Ruby readings with their text, the tags of both formats, and the style overrides that some editors leave in. */
const MARKUP = /<rt\b[^<>]*>[^<]*|<\/?(?:[biusvc]|font|span|em|strong|lang|ruby|rt)(?:[.\s][^<>]*)?>|\{\\[^{}]*\}/gi;

const isTimingLine = (line: string): boolean => /^-?\d[\d:.,\s]{2,30}-{1,2}>/.test(line) && line.includes(':');

export const hasCues = (text: string): boolean => text.split('\n').some((line) => isTimingLine(line.trim()));

function secondsOf(time: string): number {
  return time.split(':').reduce((sum, field) => sum * 60 + Number(field.replace(',', '.')), 0);
}

/** The lines between two timing lines, without comments and without the next cue's number or name. */
function textOf(body: string[], isWebVtt: boolean, isLast: boolean): string {
  const named = isWebVtt && !isLast && body.at(-2) === '';
  const blocks = (named ? body.slice(0, -1) : body).join('\n').split(/\n{2,}/);
  const spoken = blocks.filter((block, index) => !(isWebVtt && index > 0 && /^(?:NOTE|STYLE|REGION)\b/.test(block)));
  const lines = spoken.flatMap((block) => block.split('\n')).filter(Boolean);
  const numbered = !isLast && !(named && body.at(-1)) && /^\d+$/.test(lines.at(-1) ?? '');
  // A number that is all there is, with a blank line after it, is the lyric itself.
  const isLyric = lines.length === 1 && body[0] !== '' && body.at(-1) === '';
  return (numbered && !isLyric ? lines.slice(0, -1) : lines).join('\n');
}

/** Reads SRT and WebVTT, which differ only in their trimmings. */
export function parseCues(text: string, source: string): LyricLine[] {
  const isWebVtt = /^\s*WEBVTT/i.test(text);
  const lines = text.split('\n').map((line) => line.trim());
  const timings = lines.flatMap((line, index) => (isTimingLine(line) ? [index] : []));
  checkLineCount(timings.length, source);
  return timings.map((at, index) => {
    const [start, end] = (TIMING.exec(lines[at]) ?? []).slice(1).map(secondsOf);
    if (!(end >= start)) {
      const fix = end < start ? 'It ends before it starts' : 'Write it as 00:01:23.450 --> 00:01:25.000';
      throw new InputError(`${source} has a bad time on line ${at + 1}. ${fix}.`);
    }
    const cue = textOf(lines.slice(at + 1, timings[index + 1]), isWebVtt, index === timings.length - 1);
    checkLineLength(cue, source, true);
    const [lead, ...timed] = cue
      .replace(MARKUP, '')
      .replace(/<br\s*\/?>|\\N/g, '\n')
      .split(WORD_TAG);
    const parts = [{ text: decodeHTMLStrict(lead), start }];
    for (let part = 0; part < timed.length; part += 2) {
      parts.push({ start: secondsOf(timed[part]), text: decodeHTMLStrict(timed[part + 1]) });
    }
    return lineOf(parts, { start, end });
  });
}
