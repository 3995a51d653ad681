import { messageOf, SetupError } from '../errors.js';

const CURVE_POINTS_PER_SECOND = 3000;

/** A context that renders without a sound card. The package is loaded only now, since it needs a system library. */
export async function createOfflineContext(
  channelCount: number,
  seconds: number,
  sampleRate: number,
): Promise<OfflineAudioContext> {
  const { OfflineAudioContext } = await import('node-web-audio-api').catch((cause) => {
    const reason = messageOf(cause).split('\n')[0];
    throw new SetupError(`Cannot load the synthesiser (${reason}). Run \`swagmusic doctor --fix\`.`, { cause });
  });
  return new OfflineAudioContext(channelCount, Math.round(seconds * sampleRate), sampleRate);
}

/** Connects each node to the next, and gives the last. */
export function chain(...nodes: AudioNode[]): AudioNode {
  return nodes.reduce((from, to) => from.connect(to));
}

export function gain(context: BaseAudioContext, value: number): GainNode {
  const node = context.createGain();
  node.gain.value = value;
  return node;
}

export function filter(context: BaseAudioContext, type: BiquadFilterType, hertz: number, q = 0.7): BiquadFilterNode {
  const node = context.createBiquadFilter();
  node.type = type;
  node.frequency.value = hertz;
  // Working out new coefficients for every sample of a sweep would take most of the time.
  node.frequency.automationRate = 'k-rate';
  node.Q.value = q;
  return node;
}

export function pan(context: BaseAudioContext, side: number): StereoPannerNode {
  const node = context.createStereoPanner();
  node.pan.value = side;
  return node;
}

export function oscillator(context: BaseAudioContext, type: OscillatorType, cents = 0, seconds = 0): OscillatorNode {
  const node = context.createOscillator();
  node.type = type;
  node.detune.value = cents;
  node.start(seconds);
  return node;
}

/** From `seconds` on, a value heads for `to`, closing the gap by 1/e every `lagSeconds`. It may first jump to `from`. */
export interface Glide {
  seconds: number;
  from?: number;
  to: number;
  lagSeconds: number;
}

/** Plays glides, in order of time, as one curve: the package's `setTargetAtTime` runs wild before its start time. */
export function automate(param: AudioParam, glides: readonly Glide[]): void {
  const pointAt = (seconds: number): number => Math.round(seconds * CURVE_POINTS_PER_SECOND);
  const last = glides[glides.length - 1];
  const curve = new Float32Array(pointAt(last.seconds + 12 * last.lagSeconds) + 2).fill(param.value);
  let value = param.value;
  glides.forEach(({ seconds, from, to, lagSeconds }, index) => {
    const kept = Math.exp(-1 / (lagSeconds * CURVE_POINTS_PER_SECOND));
    const end = index + 1 < glides.length ? pointAt(glides[index + 1].seconds) : curve.length;
    value = from ?? value;
    for (let point = pointAt(seconds); point < end; point++) {
      curve[point] = value;
      value = Math.abs(value - to) < 1e-6 ? to : to + (value - to) * kept;
    }
  });
  param.setValueCurveAtTime(curve, 0, (curve.length - 1) / CURVE_POINTS_PER_SECOND);
}

/** A gain that starts at `value` and then follows the glides. */
export function envelope(context: BaseAudioContext, value: number, glides: readonly Glide[]): GainNode {
  const node = gain(context, value);
  automate(node.gain, glides);
  return node;
}
