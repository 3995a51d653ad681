import { createRandom } from '../maths/random.js';
import { BEAT_SECONDS, barSeconds, DEMO_FORM, DEMO_PARTS, notesOf } from './demo-song-notes.js';
import { chain, envelope, filter, gain, oscillator, pan } from './web-audio.js';

/** Seeded stereo noise that falls by 1/e every `decaySeconds`. */
export function noiseBuffer(context: BaseAudioContext, seconds: number, decaySeconds = Infinity): AudioBuffer {
  const random = createRandom(1, 'demo noise');
  const buffer = context.createBuffer(2, seconds * context.sampleRate, context.sampleRate);
  for (const channel of [0, 1]) {
    const fade = (at: number): number => Math.exp(-at / context.sampleRate / decaySeconds);
    buffer.copyToChannel(
      new Float32Array(buffer.length).map((_, at) => random.between(-1, 1) * fade(at)),
      channel,
    );
  }
  return buffer;
}

/** A gain that each hit of a drum part strikes. */
function struckBy(context: BaseAudioContext, bars: string[], level: number, lagSeconds: number): GainNode {
  const hits = notesOf(bars).map(({ seconds, name }) => ({
    seconds,
    from: (level * Number(name)) / 9,
    to: 0,
    lagSeconds,
  }));
  return envelope(context, 0, hits);
}

function kick(context: BaseAudioContext): AudioNode {
  const hits = notesOf(DEMO_PARTS.kick);
  const thump = envelope(
    context,
    0,
    hits.flatMap(({ seconds, name }) => [
      { seconds, to: 0.85 * (Number(name) / 9) ** 1.3, lagSeconds: 0.0002 },
      { seconds: seconds + 0.06, to: 0, lagSeconds: 0.055 },
    ]),
  );
  for (const { seconds } of hits) {
    // An oscillator for each hit, so that all start at the same phase.
    const tone = oscillator(context, 'sine', 0, seconds);
    tone.frequency.setValueAtTime(210, seconds).exponentialRampToValueAtTime(75, seconds + 0.035);
    tone.frequency.exponentialRampToValueAtTime(46, seconds + 0.14);
    tone.connect(thump);
    tone.stop(seconds + 0.9 * BEAT_SECONDS);
  }
  return thump;
}

/** Noise that sweeps up through the build and stops a beat before the drop. */
function riser(context: BaseAudioContext, noise: AudioNode): AudioNode {
  const [start, end] = [barSeconds(DEMO_FORM.build), barSeconds(DEMO_FORM.drop) - BEAT_SECONDS];
  const sweep = filter(context, 'bandpass', 400, 2);
  sweep.frequency.setValueAtTime(400, start).exponentialRampToValueAtTime(9000, end);
  const swell = gain(context, 0);
  swell.gain
    .setValueAtTime(0.06, start)
    .exponentialRampToValueAtTime(0.3, end)
    .linearRampToValueAtTime(0, end + 0.2);
  return chain(noise, sweep, swell);
}

/** Plays the drums and the riser into `dry`, and those that suit a room into `roomy`. */
export function playDrums(context: BaseAudioContext, dry: AudioNode, roomy: AudioNode): void {
  const noise = context.createBufferSource();
  noise.buffer = noiseBuffer(context, 2);
  noise.loop = true;
  noise.start();
  const sizzle = chain(noise, filter(context, 'highpass', 7500), filter(context, 'lowpass', 14_000));
  const rattle = chain(noise, filter(context, 'bandpass', 1900, 0.6));
  const drumhead = oscillator(context, 'triangle');
  drumhead.frequency.value = 208;

  chain(kick(context), dry);
  chain(rattle, struckBy(context, DEMO_PARTS.kick, 0.5, 0.004), dry);
  chain(rattle, struckBy(context, DEMO_PARTS.clap, 1.1, 0.06), roomy);
  chain(drumhead, struckBy(context, DEMO_PARTS.clap, 0.25, 0.035), dry);
  chain(sizzle, struckBy(context, DEMO_PARTS.closedHat, 0.4, 0.016), pan(context, 0.25), dry);
  chain(sizzle, struckBy(context, DEMO_PARTS.openHat, 0.22, 0.06), dry);
  chain(noise, filter(context, 'bandpass', 6500, 0.8), struckBy(context, DEMO_PARTS.crash, 0.26, 0.55), roomy);
  chain(riser(context, noise), roomy);
}
