import { mix } from './marks';

// A vertex is six groups of four floats.
const MOTION = 16; // how far it moves, and with which level
const PAINT = 32; // its own colour, and the share of the palette's
const TRAIT = 48; // which of the palette's colours, glow, gloss, and the level that it blinks with
const BAKED = 64; // how much of each of the four lights reaches it
const NORMAL = 80;
export const VERTEX_BYTES = 96;

// The scene starts with four columns that take a world point to (x w, y w, w), in pixels.
const EYE = 64;
const TERMS = 80; // ambient, diffuse, specular
const LIGHTS = 96;
const PALETTE = 160;
const LEVELS = 240;
const SPHERE_MAP = 512;
const SPHERE_MAP_SIDE = 32;

/** (x w, y w, w), and then red, green and blue. */
export const SHADED_BYTES = 32;

const times = (vector: v128, scale: f32): v128 => f32x4.mul(vector, f32x4.splat(scale));
const part = (vector: usize, scale: usize): v128 => f32x4.mul(v128.load(vector), v128.load32_splat(scale));
const entry = (table: usize, index: usize, bytes: i32): usize => table + i32(load<f32>(index)) * bytes;

function texel(at: usize): v128 {
  return f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_u(i16x8.extend_low_i8x16_u(v128.load32_zero(at))));
}

/** What the sphere map holds for a vertex's normal, as seen from the eye. */
function sphereMapped(scene: usize, vertex: usize): v128 {
  const x = load<f32>(scene, EYE) - load<f32>(vertex);
  const y = load<f32>(scene, EYE + 4) - load<f32>(vertex, 4);
  const z = load<f32>(scene, EYE + 8) - load<f32>(vertex, 8);
  const level = sqrt(x * x + z * z) + 0.0001;
  const right = (load<f32>(vertex, NORMAL) * z - load<f32>(vertex, NORMAL + 8) * x) / level;
  const towards = (load<f32>(vertex, NORMAL) * x + load<f32>(vertex, NORMAL + 8) * z) / level;
  const up = (load<f32>(vertex, NORMAL + 4) * level - towards * y) / sqrt(level * level + y * y);
  const u = f32(SPHERE_MAP_SIDE - 1) * (0.5 + 0.49 * right);
  const v = f32(SPHERE_MAP_SIDE - 1) * (0.5 - 0.49 * up);
  const at = scene + SPHERE_MAP + ((i32(v) * SPHERE_MAP_SIDE + i32(u)) << 2);
  const below = at + (SPHERE_MAP_SIDE << 2);
  const upper = mix(texel(at), texel(at + 4), u - floor(u));
  return times(mix(upper, mix(texel(below), texel(below + 4), u - floor(u)), v - floor(v)), 1.0 / 255);
}

export function shadeVertex(scene: usize, vertex: usize, shaded: usize, solid: bool): void {
  const point = f32x4.add(v128.load(vertex), part(vertex + MOTION, entry(scene + LEVELS, vertex + MOTION + 12, 4)));
  v128.store(shaded, point);
  const flat = f32x4.add(part(scene, shaded), part(scene + 16, shaded + 4));
  v128.store(shaded, f32x4.add(f32x4.add(flat, part(scene + 32, shaded + 8)), v128.load(scene, 48)));

  const soft = solid ? sphereMapped(scene, vertex) : f32x4(0.7, 0, 0, 0);
  const role = v128.load(entry(scene + PALETTE, vertex + TRAIT, 16));
  const albedo = mix(v128.load(vertex, PAINT), role, load<f32>(vertex, PAINT + 12));
  let direct = f32x4.splat(0);
  for (let kind = 1; kind < 4; kind++)
    direct = f32x4.add(direct, part(scene + LIGHTS + (kind << 4), vertex + BAKED + (kind << 2)));
  direct = times(direct, load<f32>(scene, TERMS + 4));
  const ambient = load<f32>(scene, TERMS) * f32x4.extract_lane(soft, 0) * 1.43;
  const light = f32x4.add(times(part(scene + LIGHTS, vertex + BAKED), ambient), direct);
  const gleam = load<f32>(scene, TERMS + 8) * load<f32>(vertex, TRAIT + 8) * f32x4.extract_lane(soft, 1);
  // A little of the light is not absorbed, so that a coloured lamp shows on a wall of any colour.
  const lit = f32x4.add(f32x4.mul(f32x4.add(albedo, f32x4.splat(gleam)), light), times(direct, 0.13));
  const blink = load<f32>(entry(scene + LEVELS, vertex + TRAIT + 12, 4));
  const color = times(mix(lit, albedo, load<f32>(vertex, TRAIT + 4)), blink);
  v128.store(shaded, f32x4.pmin(color, f32x4.splat(1)), 16);
}
