/** How much of the channels' agreement is remembered from one block to the next. */
const MEMORY = 0.8;
/** A channel is turned over only when its correlation with the mix passes this: wide stereo is left alone. */
const OPPOSED = 0.6;
/** Far above any real sample. It keeps sums finite when a floating-point file holds rubbish. */
const LARGEST_SAMPLE = 1e6;

/** Mixes successive blocks of interleaved channels to mono, turning over a channel that would cancel the others. */
export function createMonoMixer(channelCount: number): (interleaved: Float32Array, mono: Float32Array) => void {
  const channels = Array.from({ length: channelCount }, () => ({ sign: 1, product: 0, power: 0, mixPower: 0 }));
  return (interleaved, mono) => {
    for (let at = 0; at < interleaved.length; at++) {
      if (!(Math.abs(interleaved[at]) < LARGEST_SAMPLE)) interleaved[at] = 0;
    }
    for (let at = 0; at < mono.length; at++) mono[at] = interleaved[at * channelCount] / channelCount;
    for (let index = 1; index < channelCount; index++) {
      const channel = channels[index];
      let product = channel.product * MEMORY;
      let power = channel.power * MEMORY;
      let mixPower = channel.mixPower * MEMORY;
      for (let at = 0; at < mono.length; at++) {
        const sample = interleaved[at * channelCount + index];
        product += sample * mono[at];
        power += sample * sample;
        mixPower += mono[at] * mono[at];
      }
      const correlation = product / Math.sqrt(power * mixPower);
      const sign = correlation < -OPPOSED ? -1 : correlation > 0 ? 1 : channel.sign;
      // A change is spread over the block, so that it is not heard as an onset.
      const fromGain = (channel.power === 0 ? sign : channel.sign) / channelCount;
      const gainStep = (sign / channelCount - fromGain) / mono.length;
      for (let at = 0; at < mono.length; at++) {
        mono[at] += interleaved[at * channelCount + index] * (fromGain + gainStep * at);
      }
      channels[index] = { sign, product, power, mixPower };
    }
  };
}
