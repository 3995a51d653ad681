import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { WINDOW_POWER } from '../../src/audio/frames.js';
import { createListener } from '../../src/audio/listener.js';
import { meanOf, quantiles } from '../../src/audio/series.js';
import { BAND_EDGES, createToneMeter, STEPS_PER_DECIBEL, TONE_WINDOW } from '../../src/audio/tone.js';
import { createOfflineContext } from '../../src/audio/web-audio.js';
import { SPECTRUM_BANDS, WAVEFORM_POINTS } from '../../src/score/score.js';
import { hear, noise, playForm, RATE, signal, sine } from './signals.js';

const groove = playForm([{ bars: 2, chords: [0, 5], drums: true, bass: true, lead: true }]);
const given = groove.beats;
const row = (values, width, hop) => [...values.subarray(hop * width, (hop + 1) * width)];
const largestGap = (a, b) => a.reduce((most, value, at) => Math.max(most, Math.abs(value - b[at])), 0);

describe('the spectrum', () => {
  it("is the AnalyserNode's, summed into bands", async () => {
    const samples = signal(1, (t, at) => 0.3 * sine(100 + 2000 * t, t) + 0.2 * sine(61, t) + 0.02 * noise(at));
    const meter = createToneMeter();
    meter.push(samples);
    const { bands } = meter.finish();
    // These hops' windows end where a block of Web Audio's rendering does.
    for (const hop of [4, 20, 44]) {
      const context = await createOfflineContext(1, (hop * 480 + TONE_WINDOW / 2) / RATE, RATE);
      const source = context.createBufferSource();
      const buffer = context.createBuffer(1, samples.length, RATE);
      buffer.copyToChannel(samples, 0);
      source.buffer = buffer;
      const analyser = Object.assign(context.createAnalyser(), { fftSize: TONE_WINDOW, smoothingTimeConstant: 0 });
      source.connect(analyser).connect(context.destination);
      source.start();
      await context.startRendering();
      const bins = new Float32Array(analyser.frequencyBinCount);
      analyser.getFloatFrequencyData(bins);
      const expected = BAND_EDGES.slice(1).map((end, band) => {
        const power = bins.subarray(BAND_EDGES[band], end).reduce((sum, level) => sum + 10 ** (level / 10), 0);
        return 10 * Math.log10(power / WINDOW_POWER);
      });
      const ours = row(bands, SPECTRUM_BANDS, hop).map((steps) => steps / STEPS_PER_DECIBEL);
      expect(largestGap(ours, expected)).toBeLessThan(0.02);
    }
  });

  it('shows a lone note as one full peak', () => {
    const spectrum = row(hear(signal(3, (t) => 0.1 * sine(1000, t))).chart.spectrum, SPECTRUM_BANDS, 40);
    const band = BAND_EDGES.findIndex((bin) => bin > (1000 * TONE_WINDOW) / RATE) - 1;
    expect(spectrum[band]).toBeGreaterThan(230);
    expect(Math.max(...spectrum.filter((_, at) => Math.abs(at - band) > 2))).toBeLessThan(10);
  });

  it('moves in every band of a full mix', () => {
    const { spectrum } = hear(groove.samples, { given }).chart;
    for (let band = 0; band < SPECTRUM_BANDS; band++) {
      const [low, high] = quantiles(
        spectrum.filter((_, at) => at % SPECTRUM_BANDS === band),
        0.1,
        0.99,
      );
      expect(high - low, `band ${band}`).toBeGreaterThan(60);
    }
  });
});

describe('levelling', () => {
  it('gives a quiet master the same movement as a loud one', () => {
    const [loud, quiet] = [1, 0.03].map((level) =>
      hear(
        groove.samples.map((sample) => level * sample),
        { given },
      ),
    );
    for (const name in loud.envelopes) {
      expect(Math.max(...loud.envelopes[name])).toBe(255);
      expect(Math.abs(meanOf(loud.envelopes[name]) - meanOf(quiet.envelopes[name]))).toBeLessThan(6);
    }
    expect(Math.abs(meanOf(loud.chart.spectrum) - meanOf(quiet.chart.spectrum))).toBeLessThan(6);
    expect(quiet.accents.kick.length).toBe(loud.accents.kick.length);
  });

  it.each([
    ['digital silence', () => 0],
    ['dither', (_, at) => Math.round((noise(at) + noise(-at)) / 2) / 32_768],
  ])('leaves %s still', (_, valueAt) => {
    const { envelopes, chart, accents, sections, beats } = hear(signal(5, valueAt));
    for (const values of [...Object.values(envelopes), chart.spectrum, chart.waveform])
      expect(values.some(Boolean)).toBe(false);
    expect([...Object.values(accents).flat(), ...beats]).toEqual([]);
    expect(sections).toMatchObject([{ start: 0, end: 5, energy: 0 }]);
  });

  it('rises at once and falls smoothly, in the range that sounds', () => {
    const { bass, treble } = hear(signal(2, (t) => (t >= 0.5 && t < 1 ? 0.5 * sine(60, t) : 0))).envelopes;
    expect([bass[22] < 20, bass[26] > 220, bass[55] > 50, bass[90] < 3]).toEqual([true, true, true, true]);
    expect(treble[40]).toBeLessThan(20);
  });
});

it('holds the waveform of a steady note still', () => {
  fc.assert(
    fc.property(fc.integer({ min: 55, max: 500 }), (hertz) => {
      const { waveform } = hear(
        signal(0.5, (t) => 0.3 * sine(hertz, t) + 0.4 * sine(2 * hertz, t + 0.001)),
        { given },
      ).chart;
      const rows = [10, 11, 17].map((hop) => row(waveform, WAVEFORM_POINTS, hop));
      expect(Math.max(...rows[0].map(Math.abs))).toBeGreaterThan(110);
      for (const later of rows.slice(1)) expect(largestGap(rows[0], later)).toBeLessThan(25);
    }),
    { numRuns: 10 },
  );
});

it('gives the same Score however the samples are chunked', () => {
  const whole = hear(groove.samples, { given });
  const listener = createListener({ given });
  for (let at = 0; at < groove.samples.length; at += 777) listener.push(groove.samples.subarray(at, at + 777));
  expect(listener.finish()).toEqual(whole);
});
