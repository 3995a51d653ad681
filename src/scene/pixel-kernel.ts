import type { Size } from '../maths/pinhole.js';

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
  smoothEdges(pixels: number, edges: number, width: number, height: number): void;
  addGlow(
    pixels: number,
    cells: number,
    lines: number,
    width: number,
    height: number,
    strength: number,
    radius: number,
  ): void;
  toYuv420(pixels: number, output: number, width: number, height: number): void;
  toStraightRgba(pixels: number, output: number, width: number, height: number, keepAlpha: boolean): void;
  crossfade(target: number, source: number, byteCount: number, weight: number): void;
}

const PAGE_BYTES = 65_536;

/** An instance of the kernel with buffers of the given sizes. Each has a margin, which passes may run into. */
export function instantiatePixelKernel<Name extends string>(
  module: WebAssembly.Module,
  { width }: Size,
  byteCounts: Record<Name, number>,
): { kernel: PixelKernel; memory: ArrayBuffer; at: Record<Name, number> } {
  const kernel = new WebAssembly.Instance(module).exports as unknown as PixelKernel & { memory: WebAssembly.Memory };
  const at = { ...byteCounts };
  let end = PAGE_BYTES;
  for (const name of Object.keys(byteCounts) as Name[]) {
    at[name] = Math.ceil(end / 64) * 64;
    end = at[name] + byteCounts[name] + width * 4 + 256;
  }
  kernel.memory.grow(Math.ceil(end / PAGE_BYTES));
  return { kernel, memory: kernel.memory.buffer, at };
}
