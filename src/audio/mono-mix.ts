/** How much of the channels' agreement is remembered from one block to the next. */
const MEMORY = 0.8;
/** A channel is turned over only when its correlation with the mix passes this: wide stereo is left alone. */
const OPPOSED = 0.6;
/** Far above any real sample. It keeps sums finite when a floating-point file holds rubbish. */
const LARGEST_SAMPLE = 1e6;
/** Agreement is judged on every so-manyth sample. */
const STRIDE = 7;

interface Channel {
  sign: number;
  /** Running sums of the channel times the mix of those before it, and of the squares of each. */
  product: number;
  power: number;
  mixPower: number;
}

function sound(sample: number): number {
  return Math.abs(sample) < LARGEST_SAMPLE ? sample : 0;
}

function compare(earlier: Channel, samples: Float32Array, step: number, mix: Float32Array): Channel {
  let product = earlier.product * MEMORY;
  let power = earlier.power * MEMORY;
  let mixPower = earlier.mixPower * MEMORY;
  for (let at = 0; at < mix.length; at += STRIDE) {
    const sample = sound(samples[at * step]);
    product += sample * mix[at];
    power += sample * sample;
    mixPower += mix[at] * mix[at];
  }
  const correlation = product / Math.sqrt(power * mixPower);
  return { sign: correlation < -OPPOSED ? -1 : correlation > 0 ? 1 : earlier.sign, product, power, mixPower };
}

/** A change of gain is spread over the block, so that it is not heard as an onset. */
function addTo(mix: Float32Array, samples: Float32Array, step: number, fromGain: number, toGain: number): void {
  const slope = (toGain - fromGain) / mix.length;
  for (let at = 0, gain = fromGain; at < mix.length; at++, gain += slope) mix[at] += sound(samples[at * step]) * gain;
}

/** Mixes successive blocks of interleaved channels to mono, turning over a channel that would cancel the others. */
export function createMonoMixer(channelCount: number): (interleaved: Float32Array, mono: Float32Array) => void {
  const channels: Channel[] = new Array(channelCount).fill({ sign: 1, product: 0, power: 0, mixPower: 0 });
  return (interleaved, mono) => {
    mono.fill(0);
    channels.forEach((earlier, index) => {
      const samples = interleaved.subarray(index);
      channels[index] = index === 0 ? earlier : compare(earlier, samples, channelCount, mono);
      const { sign } = channels[index];
      addTo(
        mono,
        samples,
        channelCount,
        (earlier.power === 0 ? sign : earlier.sign) / channelCount,
        sign / channelCount,
      );
    });
  };
}
