import { createListener } from '../../src/audio/listener.js';
import { hashUnit } from '../../src/maths/random.js';

export const RATE = 24_000;

export const sine = (hertz, seconds) => Math.sin(2 * Math.PI * hertz * seconds);
export const noise = (at) => 2 * hashUnit(7, at) - 1;

export function signal(seconds, valueAt) {
  return new Float32Array(Math.round(seconds * RATE)).map((_, at) => valueAt(at / RATE, at));
}

export function hear(samples, options = {}) {
  const listener = createListener(options);
  listener.push(samples);
  return listener.finish();
}

/** Six seconds with a click on each half second from 0.5 s, over a quiet tone. */
export const CLICKS = [
  ...['-f', 'lavfi', '-i'],
  "aevalsrc='0.05*sin(2*PI*220*t)+0.8*gte(t,0.5)*exp(-60*mod(t,0.5))*sin(2*PI*900*t)':s=44100:d=6",
];

const DRUMS = {
  kick: signal(0.3, (t) => 0.8 * Math.exp(-14 * t) * Math.sin(2 * Math.PI * (50 * t + 3 * (1 - Math.exp(-40 * t))))),
  snare: signal(0.25, (t, at) => Math.exp(-18 * t) * (0.22 * (noise(at) + noise(at + 1)) + 0.15 * sine(210, t))),
  hat: signal(0.06, (t, at) => 0.04 * Math.exp(-70 * t) * (noise(at) - 2 * noise(at + 1) + noise(at + 2))),
};

const tones = new Map();
function tone(semitone, partials) {
  const key = `${semitone} ${partials}`;
  const hertz = 55 * 2 ** (semitone / 12);
  const harmonics = Array.from({ length: partials }, (_, at) => at + 1);
  const sum = (t) => harmonics.reduce((total, n) => total + sine(hertz * n, t) / n, 0);
  if (!tones.has(key))
    tones.set(
      key,
      signal(0.45, (t) => Math.min(1, 100 * t, 30 * (0.45 - t)) * sum(t)),
    );
  return tones.get(key);
}

/**
 * Plays a form at 120 BPM. A part has `bars`, `chords` (a root for each bar, in turn) and any of `drums`, `bass`,
 * `lead` and `riser`. Gives the samples with the true beats, drum hits and starts of parts.
 */
export function playForm(form) {
  const samples = new Float32Array(form.reduce((sum, { bars }) => sum + bars, 0) * 2 * RATE);
  const song = { samples, beats: [], starts: [], kick: [], snare: [], hat: [] };
  const add = (sound, seconds, level) => {
    const start = Math.round(seconds * RATE);
    for (let at = 0; at < sound.length; at++) samples[start + at] += level * sound[at];
  };
  const hit = (drum, seconds) => song[drum].push(seconds) && add(DRUMS[drum], seconds, 1);
  const hiss = signal(0.5, (_, at) => noise(at));
  for (const { bars, chords, drums, bass, lead, riser } of form) {
    song.starts.push(song.beats.length / 2);
    for (let beat = 0; beat < 4 * bars; beat++) {
      const seconds = song.beats.length / 2;
      const root = chords[(beat >> 2) % chords.length];
      song.beats.push({ seconds, barPosition: (beat % 4) + 1 });
      for (const step of [24, 28, 31]) add(tone(root + step, 3), seconds, 0.04);
      if (bass) add(tone(root, 3), seconds, 0.12);
      if (lead) add(tone(root + [36, 43, 40, 48][beat % 4], 6), seconds, 0.09);
      if (drums) hit(beat % 2 ? 'snare' : 'kick', seconds);
      if (drums) hit('hat', seconds + 0.25);
      if (riser) add(hiss, seconds, 0.01 * 8 ** (beat / (4 * bars)));
    }
  }
  return song;
}
