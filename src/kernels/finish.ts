// What happens to a frame between GL and the encoder. The caller lays out the memory and passes addresses.

export { crossfade, toStraightRgba, toYuv420 } from './finish/convert';
export { addGlow } from './finish/glow';
export { smoothEdges } from './finish/smooth-edges';
