import { InputError } from '../errors.js';
import type { Beat } from '../score/score.js';
import { SHORTEST_PERIOD_SECONDS } from './beat-grid.js';

/** A beat as a file gives it. */
export type GivenBeat = Pick<Beat, 'seconds'> & Partial<Pick<Beat, 'barPosition' | 'confidence'>>;

export function formatBeatsFile(beats: readonly Beat[]): string {
  return beats.map(({ seconds, barPosition }) => `${seconds.toFixed(4)}\t${barPosition}\n`).join('');
}

export function parseBeatsFile(text: string, fileName: string): GivenBeat[] {
  const beats = text.split('\n').flatMap((line, at) => {
    if (line.trim() === '') return [];
    const fields = line.trim().split(/\s+/).map(Number);
    if (!(fields[0] >= 0)) throw new InputError(`${fileName}, line ${at + 1}: expected a time in seconds.`);
    return [{ seconds: fields[0], barPosition: fields.length === 2 ? fields[1] : undefined }];
  });
  return beats
    .sort((a, b) => a.seconds - b.seconds)
    .filter((beat, at) => at === 0 || beat.seconds - beats[at - 1].seconds >= SHORTEST_PERIOD_SECONDS);
}
