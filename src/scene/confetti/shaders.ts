import { PIECES_PER_ROW } from '../../confetti/flock.js';
import { FOIL_COLOR, STYLES_PER_SHAPE } from '../../confetti/pieces.js';
import { SHAPES, type Shape } from '../../confetti/settings.js';

/** Half the length and half the width of each shape's quadrilateral, in radii of the piece. */
export const SHAPE_EXTENTS: Record<Shape, readonly [number, number]> = {
  rectangle: [1, 0.58],
  disc: [0.72, 0.72],
  star: [1.25, 1.25],
  streamer: [2.4, 0.62],
};

/** An edge fades over this many pixels. A little more than one costs the encoder far fewer bits. */
const EDGE_PIXELS = 1.7;

const extents = SHAPES.map((shape) => `vec2(${SHAPE_EXTENTS[shape].join(', ')})`).join(', ');
const isShape = (shape: Shape): string => `vForm.z == ${SHAPES.indexOf(shape)}.0`;

const VARYINGS = /* glsl */ `
  varying vec2 vPlace;
  varying vec3 vColor;
  // Widths of an edge to a unit of vPlace, along and across; the shape; how opaque it is.
  flat varying vec4 vForm;`;

/** Vertex 4n + k is corner k of piece n. Pieces come from a texture: instancing is far slower on a CPU. */
export const VERTEX = /* glsl */ `${VARYINGS}
  uniform highp sampler2D uPieces;
  uniform vec3 uColors[${FOIL_COLOR + 1}];
  const vec2 EXTENTS[] = vec2[](${extents});

  vec3 shade(int color, vec3 normal, vec3 toEye) {
    float facing = dot(normal, toEye);
    float key = dot(normal, KEY_DIRECTION) * sign(facing);
    float mirrored = max(0.0, 2.0 * abs(facing) * key - dot(toEye, KEY_DIRECTION));
    float sheen = mirrored * mirrored;
    float glint = smoothstep(0.72, 0.96, mirrored);
    vec3 paint = uColors[color];
    // Shade deepens a colour, as light through paper does, where grey would dirty it.
    vec3 deep = paint * mix(paint, vec3(1.0), 0.45) * mix(uShadeColor, vec3(1.0), 0.55);
    vec3 paper = mix(deep, paint, smoothstep(-0.5, 0.6, key)) + 0.14 * glint;
    vec3 foil = mix(deep * paint * 0.9, paint, min(1.0, 0.45 * abs(facing) + 1.2 * sheen)) + 0.8 * glint;
    return min(color == ${FOIL_COLOR} ? foil : paper, 1.0);
  }

  void main() {
    int piece = gl_VertexID >> 2;
    ivec2 texel = ivec2(2 * (piece & ${PIECES_PER_ROW - 1}), piece >> ${Math.log2(PIECES_PER_ROW)});
    vec4 body = texelFetch(uPieces, texel, 0);
    vec4 turn = texelFetch(uPieces, texel + ivec2(1, 0), 0);
    int style = int(turn.z);
    int shape = style / ${STYLES_PER_SHAPE};

    // The sheet is cut at an angle in the floor's plane, tipped by phi about x, then turned by theta about y.
    vec3 angles = vec3(turn.xy, 6.2831853 * fract(turn.z));
    vec3 c = cos(angles), s = sin(angles);
    mat3 view = mat3(viewMatrix);
    vec3 level = view * vec3(c.x, 0.0, -s.x);
    vec3 tipped = view * vec3(s.x * c.y, -s.y, c.x * c.y);
    vec3 along = c.z * level - s.z * tipped;
    vec3 across = s.z * level + c.z * tipped;

    vec3 centre = (viewMatrix * vec4(body.xyz, 1.0)).xyz;
    // A piece dwindles as it nears the lens, which it would otherwise cover.
    vec2 extent = EXTENTS[shape] * body.w * smoothstep(0.9, 2.6, -centre.z);
    vec4 middle = projectionMatrix * vec4(centre, 1.0);
    vec4 a = projectionMatrix * vec4(along * extent.x, 0.0);
    vec4 b = projectionMatrix * vec4(across * extent.y, 0.0);
    vec2 toPixels = 0.5 * uResolution / (middle.w * middle.w);
    vec2 aPixels = (a.xy * middle.w - middle.xy * a.w) * toPixels;
    vec2 bPixels = (b.xy * middle.w - middle.xy * b.w) * toPixels;
    float area = abs(aPixels.x * bPixels.y - aPixels.y * bPixels.x);
    vec2 lengths = vec2(length(aPixels), length(bPixels)) + 1e-6;
    vec2 ramps = area / (${EDGE_PIXELS} * lengths.yx);

    // The quadrilateral reaches a little past each edge, so that the edge can be shaded by its coverage.
    vec2 corner = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1) * 2.0 - 1.0;
    // Seen edge on, that would draw it out into a hair: hence the limit of two pixels.
    vPlace = corner * (1.0 + min(0.5 / max(ramps, 0.5), 2.0 / lengths));
    gl_Position = middle + a * vPlace.x + b * vPlace.y;
    vForm = vec4(ramps, shape, min(1.0, 2.0 * min(ramps.x, ramps.y)));
    // Bending the normal shades the piece as if it were curled.
    vColor = shade(style % ${STYLES_PER_SHAPE}, normalize(cross(along, across) + 0.22 * corner.x * along), normalize(-centre));
  }`;

export const FRAGMENT = /* glsl */ `${VARYINGS}
  void main() {
    vec2 p = abs(vPlace);
    vec2 toEdges = (1.0 - p) * vForm.xy;
    // Other outlines are where a height reaches 1; its slope turns that into a distance.
    float height = p.y;
    vec2 slope = vec2(0.0, 1.0);
    if (${isShape('disc')}) {
      height = 0.5 + 0.5 * dot(p, p);
      slope = p;
    } else if (${isShape('star')}) {
      slope = p.x > p.y ? vec2(1.0, 2.4) : vec2(2.4, 1.0);
      height = dot(p, slope);
    } else if (${isShape('streamer')}) {
      float within = fract(0.9 * vPlace.x) - 0.5;
      height = 2.6 * abs(vPlace.y - 9.6 * within * (0.5 - abs(within)));
      slope = vec2(6.0, 2.6);
    }
    slope *= vForm.yx;
    float inside = (1.0 - height) * vForm.x * vForm.y * inversesqrt(dot(slope, slope) + 1e-9);
    float cover = clamp(min(toEdges.x, inside) + 0.5, 0.0, vForm.w);
    gl_FragColor = vec4(vColor * cover, cover);
  }`;
