import { BEAT_SECONDS, barSeconds, DEMO_FORM, DEMO_PARTS, hertzOf, type Note, notesOf } from './demo-song-notes.js';
import { automate, chain, envelope, filter, type Glide, gain, oscillator, pan } from './web-audio.js';

const [BUILD, DROP, OUTRO] = [DEMO_FORM.build, DEMO_FORM.drop, DEMO_FORM.outro].map(barSeconds);

/** How far the synthesisers are opened up, from 0 in the intro, rising through the build, to 1 in the drop. */
function openness(seconds: number): number {
  if (seconds < BUILD || seconds >= OUTRO + BEAT_SECONDS) return 0;
  return seconds < DROP ? 0.15 + (0.55 * (seconds - BUILD)) / (DROP - BUILD) : 1;
}

/** An oscillator that follows the pitch of a part. */
function voice(context: BaseAudioContext, notes: Note[], type: OscillatorType, cents: number): OscillatorNode {
  const node = oscillator(context, type, cents);
  for (const note of notes) node.frequency.setValueAtTime(hertzOf(note), note.seconds);
  return node;
}

/** A gain that opens for each note of a part. */
function gate(context: BaseAudioContext, notes: Note[], level: (note: Note) => number, release: number): GainNode {
  const glides = notes.flatMap((note) => [
    { seconds: note.seconds, to: level(note), lagSeconds: 0.002 },
    { seconds: note.seconds + note.lengthSeconds - 0.03, to: 0, lagSeconds: release },
  ]);
  return envelope(context, 0, glides);
}

/** A gain that makes way for every kick: the pumping of dance music. */
function ducker(context: BaseAudioContext, depth: number): GainNode {
  const glides = notesOf(DEMO_PARTS.kick).flatMap(({ seconds, name }) => [
    { seconds, to: 1 - (depth * Number(name)) / 9, lagSeconds: 0.003 },
    { seconds: seconds + 0.07, to: 1, lagSeconds: 0.07 },
  ]);
  return envelope(context, 1, glides);
}

function bass(context: BaseAudioContext): AudioNode {
  const notes = notesOf(DEMO_PARTS.bass);
  const growl = filter(context, 'lowpass', 300, 5);
  automate(
    growl.frequency,
    notes.map(({ seconds }) => ({ seconds, from: 1800, to: 320, lagSeconds: 0.06 })),
  );
  chain(voice(context, notes, 'sawtooth', 0), growl);
  chain(voice(context, notes, 'sine', 0), gain(context, 0.6), growl);
  return chain(
    growl,
    gate(context, notes, () => 0.3, 0.012),
    ducker(context, 0.85),
  );
}

function chords(context: BaseAudioContext): AudioNode {
  const parts = DEMO_PARTS.chords.map(notesOf);
  const tone = filter(context, 'lowpass', 700, 1);
  const beats = Array.from({ length: 4 * DEMO_FORM.end }, (_, beat) => beat * BEAT_SECONDS);
  const opening = (valueAt: (open: number) => number): Glide[] =>
    beats.map((seconds) => ({ seconds, to: valueAt(openness(seconds)), lagSeconds: 0.03 }));
  automate(
    tone.frequency,
    opening((open) => 800 * 7 ** open),
  );
  const swell = envelope(
    context,
    0,
    opening((open) => 0.45 + 0.55 * open),
  );
  for (const side of [-1, 1]) {
    const speaker = pan(context, 0.8 * side);
    for (const [index, notes] of parts.entries())
      chain(voice(context, notes, 'sawtooth', side * (7 + 2 * index)), speaker);
    chain(speaker, tone);
  }
  const level = gate(context, parts[0], () => 0.115, 0.04);
  return chain(tone, swell, level, ducker(context, 0.8));
}

function lead(context: BaseAudioContext): AudioNode {
  const notes = notesOf(DEMO_PARTS.lead);
  const pluck = filter(context, 'lowpass', 1000, 2);
  const plucks = notes.map(({ seconds }) => {
    const open = openness(seconds);
    return { seconds, from: 2600 * 3.5 ** open, to: 500 * 7 ** open, lagSeconds: 0.07 };
  });
  automate(pluck.frequency, plucks);
  for (const cents of [-9, 9]) chain(voice(context, notes, 'sawtooth', cents), pluck);
  chain(voice(context, notes, 'square', -1200), gain(context, 0.45), pluck);
  const level = gate(context, notes, ({ seconds }) => 0.085 + 0.075 * openness(seconds), 0.03);
  const output = ducker(context, 0.3);
  chain(pluck, level, output);
  // Echoes three and six sixteenths later, one on each side.
  for (const echo of [1, 2]) {
    const delay = context.createDelay(1);
    delay.delayTime.value = echo * 0.75 * BEAT_SECONDS;
    chain(level, delay, gain(context, 0.3 / echo), pan(context, echo === 1 ? -0.8 : 0.8), output);
  }
  return output;
}

/** Plays the bass into `dry`, and the chords and the lead into `roomy`. */
export function playSynths(context: BaseAudioContext, dry: AudioNode, roomy: AudioNode): void {
  chain(bass(context), dry);
  chain(chords(context), roomy);
  chain(lead(context), roomy);
}
