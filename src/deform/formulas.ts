import { MOST_RIPPLES } from './ripples.js';

/**
 * The three deformers, as vertex GLSL. Each works in a frame whose y is its axis: `uXFrame` turns the offset from
 * the object's centre into that frame, and `uHalfSize` is half the undeformed object's box.
 */
export const DEFORM_GLSL = /* glsl */ `
uniform vec3 uDeformCentre, uHalfSize;
uniform float uDeformSize;
uniform mat3 uWaveFrame, uRippleFrame, uMeltFrame;
uniform float uWaveAmplitude, uWavePhase, uWaveCrests;
uniform vec2 uRipples[${MOST_RIPPLES}];
uniform float uRippleWidth, uMelt, uMeltFloor;

// From 0 at the object's low end to 1 at its high end.
float shareAlong(vec3 p, mat3 frame) {
  return 0.5 + 0.5 * p.y / (frame * uHalfSize).y;
}

float gaussian(float offset, float sigma) {
  return exp(-0.5 * offset * offset / (sigma * sigma));
}

vec3 waved(vec3 p) {
  float angle = 6.2831853 * (uWaveCrests * shareAlong(p, uWaveFrame) + uWavePhase);
  return p + uWaveAmplitude * uDeformSize * vec3(sin(angle), 0.0, cos(angle));
}

// A ripple is (progress, amplitude). It starts and ends 2.5 sigma outside the object, so it never pops.
vec3 rippled(vec3 p) {
  float share = shareAlong(p, uRippleFrame);
  float swell = 1.0;
  for (int at = 0; at < ${MOST_RIPPLES}; at++) {
    float centre = mix(1.0 + 2.5 * uRippleWidth, -2.5 * uRippleWidth, uRipples[at].x);
    swell += uRipples[at].y * gaussian(share - centre, uRippleWidth);
  }
  return p * vec3(swell, 1.0, swell);
}

// The low end runs first, and what nears the floor bulges outwards into the puddle.
vec3 melted(vec3 p) {
  vec3 reach = uMeltFrame * uHalfSize;
  float share = clamp(shareAlong(p, uMeltFrame), -0.2, 1.5);
  float drips = 0.5 + 0.5 * sin(13.0 * p.x / uDeformSize + 1.0);
  float sunk = smoothstep(0.0, 1.0, uMelt * 1.75 - 0.6 * min(max(share, 0.0), 1.0) - 0.15 * drips);
  float height = mix(p.y, uMeltFloor + uDeformSize * (0.012 + 0.05 * share), sunk);
  float bulge = sunk * gaussian(height - uMeltFloor, 0.16 * uDeformSize);
  vec2 across = p.xz * mix(vec2(1.0), clamp(0.55 * uDeformSize / reach.xz, 1.0, 2.2), bulge);
  // A thin thing slumps onto its back, or it would leave only a line.
  across.y -= bulge * p.y * max(0.0, 1.0 - reach.z / reach.y);
  across += 0.035 * uDeformSize * bulge * sin(9.0 * across.yx / uDeformSize + vec2(1.0, 2.5));
  return vec3(across.x, height, across.y);
}

vec3 deformed(vec3 offset) {
  offset = rippled(uRippleFrame * offset) * uRippleFrame;
  offset = waved(uWaveFrame * offset) * uWaveFrame;
  if (uMelt > 0.0) offset = melted(uMeltFrame * offset) * uMeltFrame;
  return offset;
}

// The normal comes from deforming two neighbours on the surface, so no formula needs a derivative of its own.
void deform(inout vec3 position, inout vec3 normal) {
  vec3 offset = position - uDeformCentre;
  vec3 tangent = normalize(cross(normal, abs(normal.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0)));
  float reach = 0.002 * uDeformSize;
  vec3 moved = deformed(offset);
  vec3 along = deformed(offset + reach * tangent) - moved;
  vec3 athwart = deformed(offset + reach * cross(normal, tangent)) - moved;
  normal = normalize(cross(along / reach, athwart / reach));
  position = moved + uDeformCentre;
}
`;
