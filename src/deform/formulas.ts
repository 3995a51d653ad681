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

// Where a point lies in the puddle: a low dome with lobes, crossed by rings, that any outline rounds off into.
vec3 pooled(vec3 p, float share) {
  vec3 reach = uMeltFrame * uHalfSize;
  // A thin thing slumps onto its back, or it would leave only a line.
  vec2 slump = reach.y * max(vec2(0.0), 1.0 - reach.xz / reach.y) * (reach.x < reach.z ? vec2(1.0, 0.0) : vec2(0.0, 1.0));
  vec2 spot = (p.xz - slump * p.y / reach.y) * inversesqrt(reach.xz * reach.xz + slump * slump);
  spot *= inversesqrt(dot(spot, spot) + 0.3);
  float radius = length(spot);
  float rings = 0.0045 * cos(17.0 * radius - 6.2831853 * uWavePhase);
  float height = 0.008 + 0.02 * share + 0.04 * (1.0 - radius * radius * radius * radius) + rings;
  spot += 0.06 * sin(5.0 * spot.yx + vec2(1.0, 2.5));
  return vec3(0.66 * spot.x, height, 0.56 * spot.y) * uDeformSize + vec3(0.0, uMeltFloor, 0.0);
}

// The low end runs first, and what nears the floor bulges outwards, by a Gaussian of its height, into the puddle.
vec3 melted(vec3 p) {
  float share = clamp(shareAlong(p, uMeltFrame), -0.2, 1.5);
  vec3 puddle = pooled(p, share);
  float drips = 0.5 + 0.5 * sin(13.0 * p.x / uDeformSize + 1.0);
  float sunk = smoothstep(0.0, 1.0, uMelt * 1.75 - 0.6 * clamp(share, 0.0, 1.0) - 0.15 * drips);
  float height = mix(p.y, puddle.y, sunk);
  vec2 across = mix(p.xz, puddle.xz, sunk * gaussian(height - puddle.y, 0.1 * uDeformSize));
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
