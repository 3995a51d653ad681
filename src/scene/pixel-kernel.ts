import type { Size } from '../maths/pinhole.js';
import type { Bitmap } from '../show/models/bitmap.js';

type EdgePass = (
  pixels: number,
  edges: number,
  width: number,
  left: number,
  bottom: number,
  right: number,
  top: number,
) => void;

/** The functions of src/kernels/pixels.ts. Buffers are given by address. */
export interface PixelKernel {
  paintScenery(
    pixels: number,
    horizon: number,
    nodes: number,
    camera: number,
    quads: number,
    count: number,
    width: number,
    height: number,
  ): void;
  paintInterior(
    pixels: number,
    depths: number,
    scene: number,
    draws: number,
    drawCount: number,
    shaded: number,
    triangles: number,
    width: number,
    height: number,
    bandRows: number,
  ): void;
  findEdges: EdgePass;
  smoothEdges: EdgePass;
  addGlow(
    pixels: number,
    cells: number,
    lines: number,
    width: number,
    height: number,
    strength: number,
    radius: number,
  ): void;
  wash(
    pixels: number,
    shares: number,
    width: number,
    height: number,
    middleX: number,
    middleY: number,
    halfWidth: number,
    halfHeight: number,
    solid: number,
    reach: number,
    color: number,
    opacity: number,
  ): void;
  toYuv420(pixels: number, output: number, width: number, height: number): void;
  toStraightRgba(pixels: number, output: number, width: number, height: number, keepAlpha: boolean): void;
  crossfade(target: number, source: number, byteCount: number, weight: number): void;
}

/** An instance of the kernel, and the one picture that every pass works on. */
export interface PixelWorkspace {
  kernel: PixelKernel;
  memory: ArrayBuffer;
  /** Bottom row first. */
  picture: Bitmap;
  /** Gives the addresses of new buffers, full of zeros. Each has a margin, which passes may run into. */
  allocate<Name extends string>(byteCounts: Record<Name, number>): Record<Name, number>;
}

const PAGE_BYTES = 65_536;
/** Growing would detach every view of the memory, so it is reserved at once. A page costs nothing until it is used. */
const [RESERVED_BYTES_PER_PIXEL, RESERVED_SET_BYTES] = [10, 48e6];

/** `module` is built from src/kernels/pixels.ts. */
export function createPixelWorkspace(module: WebAssembly.Module, { width, height }: Size): PixelWorkspace {
  const kernel = new WebAssembly.Instance(module).exports as unknown as PixelKernel & { memory: WebAssembly.Memory };
  kernel.memory.grow(Math.ceil((width * height * RESERVED_BYTES_PER_PIXEL + RESERVED_SET_BYTES) / PAGE_BYTES));
  const memory = kernel.memory.buffer;
  let end = PAGE_BYTES;
  const allocate: PixelWorkspace['allocate'] = (byteCounts) => {
    const at = { ...byteCounts };
    for (const name in at) {
      at[name] = Math.ceil(end / 64) * 64;
      end = at[name] + byteCounts[name] + width * 4 + 256;
    }
    if (end > memory.byteLength) throw new Error('a set needs more memory than is reserved');
    return at;
  };
  const byteCount = width * height * 4;
  const data = new Uint8Array(memory, allocate({ byteCount }).byteCount, byteCount);
  return { kernel, memory, picture: { width, height, data }, allocate };
}
