import { MOST_RIPPLES } from './ripples.js';

/** No puddle goes further from its middle on the floor, as shares of the object's size. */
export const PUDDLE_REACH = { across: 0.75, up: 0.15 };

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
  float angle = 6.2831853 * (uWaveCrests * p.y / uDeformSize + uWavePhase);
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

// Where a point lies on the puddle, a low drop with lobes and rings. Only its direction from the centre counts, so any
// outline rounds off; what lay further out stays just on top.
vec3 pooled(vec3 rest) {
  vec3 reach = uMeltFrame * uHalfSize;
  vec3 way = rest / reach;
  // A thin thing rolls onto its back, and a mere sheet is lifted clear of the centre.
  float thinness = min(reach.x, reach.z) / reach.y;
  float roll = 1.25 * smoothstep(1.0, 0.6, thinness);
  float lift = 0.7 * step(min(reach.x, reach.z), 0.011 * uDeformSize);
  mat2 turn = mat2(cos(roll), -sin(roll), sin(roll), cos(roll));
  if (reach.x < reach.z) way.yx = turn * (way.yx + vec2(0.0, lift));
  else way.yz = turn * (way.yz + vec2(0.0, lift));
  float depth = length(way) + 1e-4;
  way /= depth;
  float rings = 0.006 * max(0.0, way.y) * cos(13.0 * length(way.xz) - 6.2831853 * uWavePhase);
  vec2 spot = way.xz * (1.0 + 0.06 * sin(6.0 * way.x + 1.0) * cos(3.0 * way.z));
  vec3 drop = vec3(0.6 * spot.x, way.y * (0.055 + 0.03 * way.y) + rings, 0.52 * spot.y) * (0.86 + 0.14 * depth);
  return (drop + vec3(0.0, 0.03, 0.0)) * uDeformSize + vec3(0.0, uMeltFloor, 0.0);
}

// The low end runs first, and what nears the floor bulges outwards, by a Gaussian of its height, into the puddle.
vec3 melted(vec3 p, vec3 rest) {
  float share = clamp(shareAlong(p, uMeltFrame), 0.0, 1.0);
  vec3 puddle = pooled(rest);
  float drips = 0.5 + 0.5 * sin(13.0 * p.x / uDeformSize + 1.0);
  float sunk = smoothstep(0.0, 1.0, uMelt * 1.45 - 0.38 * share - 0.07 * drips);
  float height = mix(p.y, puddle.y, sunk);
  vec2 across = mix(p.xz, puddle.xz, sunk * gaussian(height - puddle.y, 0.16 * uDeformSize));
  return vec3(across.x, height, across.y);
}

vec3 deformed(vec3 rest) {
  vec3 offset = rippled(uRippleFrame * rest) * uRippleFrame;
  offset = waved(uWaveFrame * offset) * uWaveFrame;
  if (uMelt > 0.0) offset = melted(uMeltFrame * offset, uMeltFrame * rest) * uMeltFrame;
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
