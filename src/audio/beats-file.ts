import { InputError } from '../errors.js';
import type { Beat } from '../score/score.js';
import { LONGEST_PERIOD_SECONDS, prevailingBpm, SHORTEST_PERIOD_SECONDS } from './beat-grid.js';

/** A beat as a file gives it. */
export type GivenBeat = Pick<Beat, 'seconds'> & Partial<Pick<Beat, 'barPosition'>>;

export const MOST_BEATS_PER_BAR = 32;
/** Lines this close are the same beat twice. */
const SAME_BEAT_SECONDS = 0.002;

interface Row {
  line: number;
  fields: string[];
}

type Refuse = (line: number, reason: string) => never;

/** A line for each beat: seconds, TAB, position in the bar. */
export function formatBeatsFile(beats: readonly Beat[]): string {
  return beats.map(({ seconds, barPosition }) => `${seconds.toFixed(4)}\t${barPosition}\n`).join('');
}

/** The lines that hold data, cut into fields. */
function rowsOf(text: string, refuse: Refuse): Row[] {
  // Audacity gives a label's frequency range on a line of its own, after a backslash. `#REF!` is no comment.
  const lines = text
    .split('\n')
    .map((content, at) => ({
      line: at + 1,
      content: content.normalize('NFKC').trim(),
      lacksTime: /^[\t;,]\d+\s*$/.test(content),
    }))
    .filter(({ content }) => !/^(["\s,;]*$|"?[#%\\](?![A-Z/0]+[!?]?[\t;,]))/.test(content));
  const headings = lines.findIndex(
    ({ content }) => !/^["\s,;]*\p{L}{2}/u.test(content) || /[\t;,]"?\d+"?$/.test(content),
  );
  const data = lines.slice(Math.max(0, headings));
  for (const { line, lacksTime } of data) if (lacksTime) refuse(line, 'the time is missing');
  const bare = data.map(({ content }) => content.replace(/"[^"]*"/g, '""'));
  const commaSeparates = bare.some((content) => /^[^\s;]*\.\d*,|^"",|,\s/.test(content));
  const mayBeEither = data.length > 1 && bare.every((content) => /^\d+,\d$/.test(content));
  if (mayBeEither && new Set(bare.map((content) => Number.parseInt(content, 10))).size === data.length) {
    refuse(
      data[0].line,
      `"${data[0].content}" may be one number or two. Use a decimal point, and a TAB between fields`,
    );
  }
  const field = commaSeparates ? /"[^"]*"|[^\s;|,]+/g : /"[^"]*"|[^\s;|]+/g;
  return data.map(({ line, content }) => ({
    line,
    fields: (content.match(field) ?? ['']).map((text) => text.replaceAll('"', '').trim().replace(',', '.')),
  }));
}

/** Seconds, from `12.5`, `1:05.5` or `1:02:03.5`; otherwise NaN. */
function secondsOf(text = ''): number {
  if (!/^[+-]?(\d{1,4}:){0,2}(\d+(\.\d*)?|\.\d+)(e[+-]?\d{1,2})?$/i.test(text)) return Number.NaN;
  const size = text.split(':').reduce((total, part) => 60 * total + Math.abs(Number(part)), 0);
  return text.startsWith('-') && size > 0 ? -size : size;
}

/** A position such as `3`, or the beat of a `bar.beat` such as `12.3`. */
function positionOf(text = ''): number | undefined {
  const match = /^\+?(\d+)(?:\.0+)?$/.exec(text) ?? /^\d+[.:](\d)$/.exec(text);
  return match ? Number(match[1]) : undefined;
}

/** Each row's position in the bar, where it has one. */
function positionsOf(rows: readonly Row[], refuse: Refuse): (number | undefined)[] {
  const isLabelTrack =
    rows.every(({ fields }) => secondsOf(fields[1]) >= secondsOf(fields[0])) &&
    rows.some(({ fields }) => fields[1].includes('.'));
  const positions = rows.map(({ line, fields }) => {
    const position = positionOf(fields[isLabelTrack ? 2 : 1]);
    if (isLabelTrack || position !== undefined || !/^[+-]?\.?\d/.test(fields[1] ?? '')) return position;
    return refuse(
      line,
      `"${fields[1].slice(0, 30)}" is not a position in the bar. Count 1, 2, 3 and so on from the downbeat`,
    );
  });
  const known = positions.filter((position) => position !== undefined);
  const values = new Set(known);
  // Beats that are merely numbered, or all marked alike, say nothing about bars.
  if ((values.size === known.length && known.length > 7) || (values.size === 1 && known.length === rows.length))
    return [];
  const tooHigh = positions.findIndex((position = 0) => position > MOST_BEATS_PER_BAR);
  if (tooHigh >= 0)
    refuse(rows[tooHigh].line, `a bar has at most ${MOST_BEATS_PER_BAR} beats, not ${positions[tooHigh]}`);
  if (!values.has(0)) return positions;
  // With zeros, either 1 flags the downbeats or the count starts at 0.
  const areFlags = known.every((position) => position <= 1);
  return positions.map((position) => (areFlags || position === undefined ? position || undefined : position + 1));
}

/** Reads our own format or an Audacity label track, in any order. Lines end in `\n`. */
export function parseBeatsFile(text: string, fileName: string): GivenBeat[] {
  const refuse: Refuse = (line, reason) => {
    throw new InputError(`The beats file ${fileName}, line ${line}: ${reason}.`);
  };
  const rows = rowsOf(text, refuse);
  const times = rows.map(({ line, fields }) => {
    const seconds = secondsOf(fields[0]);
    if (seconds < 0) refuse(line, `${fields[0]} is before the start of the audio`);
    if (!Number.isFinite(seconds))
      refuse(line, `expected a time in seconds, not ${JSON.stringify(fields[0].slice(0, 30))}`);
    return seconds;
  });
  const positions = positionsOf(rows, refuse);
  const beats: (GivenBeat & { line: number })[] = [];
  const unsorted = rows.map(({ line }, at) => ({ line, seconds: times[at], barPosition: positions[at] }));
  for (const beat of unsorted.sort((a, b) => a.seconds - b.seconds)) {
    const last = beats.at(-1);
    const gap = beat.seconds - (last?.seconds ?? -Infinity);
    if (!last || gap >= SHORTEST_PERIOD_SECONDS) beats.push(beat);
    else if (gap <= SAME_BEAT_SECONDS) last.barPosition ??= beat.barPosition;
    else
      refuse(
        beat.line,
        `this beat is only ${Math.round(gap * 1000)} ms after the one on line ${last.line}. Remove one`,
      );
  }
  if (beats.length > 1 && prevailingBpm(beats) < 60 / LONGEST_PERIOD_SECONDS) {
    refuse(beats[1].line, `the beats are over ${LONGEST_PERIOD_SECONDS} s apart. Mark every beat, in seconds`);
  }
  return beats.map(({ seconds, barPosition }) => ({ seconds, barPosition }));
}
