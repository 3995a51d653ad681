import type { WebGLRenderer } from 'three';
import { findBackend } from '../src/gl/backends.js';
import { createHeadlessRenderer } from '../src/gl/context.js';

/** A renderer in this very process, set up as a drawing process's is. Its display ends with the process. */
export async function rendererHere(): Promise<WebGLRenderer> {
  const [, renderer] = await findBackend(({ environment }) => createHeadlessRenderer(environment));
  return renderer;
}
