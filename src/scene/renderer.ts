import { WebGLRenderer, type WebGLRendererParameters } from 'three';
import { JobError } from '../errors.js';

/** A renderer that draws by `renderOrder` and then by age, and that throws where three would log and go on. */
export function createRenderer(parameters: WebGLRendererParameters): WebGLRenderer {
  const renderer = new WebGLRenderer(parameters);
  renderer.setOpaqueSort((a, b) => a.renderOrder - b.renderOrder || a.id - b.id);
  renderer.debug.onShaderError = (gl, program, vertexShader, fragmentShader) => {
    const logs = [
      gl.getShaderInfoLog(vertexShader),
      gl.getShaderInfoLog(fragmentShader),
      gl.getProgramInfoLog(program),
    ];
    throw new JobError(`A shader did not compile: ${logs.filter(Boolean).join(' ').trim()}`);
  };
  return renderer;
}
