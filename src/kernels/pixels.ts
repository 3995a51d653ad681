// The passes over many pixels that a CPU does far faster with SIMD than through a software GL.
// The caller lays out the memory and passes addresses. Rows run from the bottom up, as GL's do.
export { crossfade, toStraightRgba, toYuv420 } from './pixels/convert';
export { addGlow } from './pixels/glow';
export { paintInterior } from './pixels/interior';
export { paintScenery } from './pixels/scenery';
export { findEdges, smoothEdges } from './pixels/smooth-edges';
export { wash } from './pixels/wash';
