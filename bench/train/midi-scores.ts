import { readFileSync } from 'node:fs';
import { parseMidi } from 'midi-file';
import type { Arrangement, Note, Part, Role } from './music.js';

const DRUM_CHANNEL = 9;

/** A MIDI file as an Arrangement, or undefined unless it keeps one metre of 3 or 4 crotchets and sits on its own grid. */
export function readMidiScore(path: string): Arrangement | undefined {
  const { header, tracks } = parseMidi(readFileSync(path));
  const events = tracks
    .flatMap((track) => {
      let ticks = 0;
      return track.map((event) => {
        ticks += event.deltaTime;
        return { event, beat: ticks / (header.ticksPerBeat ?? 1) };
      });
    })
    .sort((a, b) => a.beat - b.beat);
  const programs = Array<number>(16).fill(0);
  const notesByVoice = new Map<number, Note[]>();
  const sounding = new Map<number, Note>();
  const metres = new Set<string>();
  let bpm = 120;
  let beatCount = 0;
  for (const { event, beat } of events) {
    if (event.type === 'setTempo' && beat < 16) bpm = 6e7 / event.microsecondsPerBeat;
    if (event.type === 'timeSignature') metres.add(`${event.numerator}/${event.denominator}`);
    if (event.type === 'programChange') programs[event.channel] = event.programNumber;
    if (event.type !== 'noteOn' && event.type !== 'noteOff') continue;
    const key = event.channel * 128 + event.noteNumber;
    const held = sounding.get(key);
    if (held) held.length = beat - held.start;
    sounding.delete(key);
    if (event.type === 'noteOff') continue;
    const note = { start: beat, length: 1, pitch: event.noteNumber, velocity: event.velocity / 127 };
    const voice = event.channel === DRUM_CHANNEL ? -1 : programs[event.channel];
    if (!notesByVoice.has(voice)) notesByVoice.set(voice, []);
    notesByVoice.get(voice)?.push(note);
    sounding.set(key, note);
    beatCount = Math.ceil(beat);
  }
  const [metre = '4/4'] = metres;
  const parts = [...notesByVoice].map(([voice, notes]): Part => ({ role: roleOf(voice, notes), sound: voice, notes }));
  const notes = parts.flatMap((part) => part.notes);
  const shareAt = (phase: number): number =>
    notes.filter(({ start }) => Math.abs(start - phase - Math.round(start - phase)) < 0.05).length / notes.length;
  if (metres.size > 1 || !['4/4', '3/4', '2/4'].includes(metre) || !(shareAt(0) > Math.max(0.25, 0.6 * shareAt(0.5)))) {
    return undefined;
  }
  const beatsPerBar = metre === '3/4' ? 3 : 4;
  const hasBars = metre !== '2/4' && leansOnFirstBeat(parts, beatsPerBar);
  return { bpm, beatsPerBar, hasBars, beatCount, feel: 'machine', swingBeats: 0, parts };
}

function roleOf(voice: number, notes: Note[]): Role {
  if (voice < 0) return 'drums';
  if (notes.reduce((sum, note) => sum + note.pitch, 0) / notes.length < 48) return 'bass';
  return new Set(notes.map((note) => note.start)).size > 0.8 * notes.length ? 'lead' : 'chords';
}

/** Many files ignore their own bar lines. Where they are true, the long notes start on them. */
function leansOnFirstBeat(parts: Part[], beatsPerBar: number): boolean {
  const weights = Array<number>(beatsPerBar).fill(0);
  for (const { start, length } of parts.flatMap((part) => (part.role === 'drums' ? [] : part.notes))) {
    if (Math.abs(start - Math.round(start)) < 0.1) weights[Math.round(start) % beatsPerBar] += Math.min(length, 4);
  }
  return weights[0] === Math.max(...weights);
}
