// Draws frames with WebGL2, as package render/soft does on the processor.

import { VERTEX_BYTES } from "./frames.js";

/** @import { Batch, Camera, Frame, Texture } from "./frames.js" */

const VERTEX_SHADER = `#version 300 es
layout(location = 0) in vec2 position;
layout(location = 1) in vec2 texel;
layout(location = 2) in vec4 tint;
uniform vec4 toClip;
uniform sampler2D image;
out vec2 uv;
out vec4 color;
void main() {
  gl_Position = vec4(position * toClip.xy + toClip.zw, 0, 1);
  uv = texel / vec2(textureSize(image, 0));
  color = tint;
}`;

const FRAGMENT_SHADER = `#version 300 es
precision highp float;
uniform sampler2D image;
in vec2 uv;
in vec4 color;
out vec4 pixel;
void main() { pixel = texture(image, uv) * color; }`;

/** @type {Texture} */
const WHITE = { id: 0, width: 1, height: 1, texels: new Uint8Array([255, 255, 255, 255]) };
const IDLE_TEXTURE_MS = 10_000;

export class Painter {
  /** @type {Map<number, {handle: WebGLTexture, used: number}>} */
  #textures = new Map();
  #indexedQuads = 0;
  #toClip;

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    const program = link(gl);
    gl.useProgram(program);
    this.#toClip = gl.getUniformLocation(program, "toClip");
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    gl.vertexAttribPointer(0, 2, gl.FLOAT, false, VERTEX_BYTES, 0);
    gl.vertexAttribPointer(1, 2, gl.FLOAT, false, VERTEX_BYTES, 8);
    gl.vertexAttribPointer(2, 4, gl.UNSIGNED_BYTE, true, VERTEX_BYTES, 16);
    for (const attribute of [0, 1, 2]) gl.enableVertexAttribArray(attribute);
    gl.enable(gl.BLEND);
    gl.disable(gl.DITHER);
  }

  /**
   * @param {Frame[]} frames drawn one over another
   * @param {Camera} camera
   * @param {string} [background] "#rrggbb". Without one the canvas is clear, and what is behind it shows.
   */
  paint(frames, camera, background) {
    const { gl } = this;
    const [r, g, b] = [1, 3, 5].map((at) => parseInt(background?.slice(at, at + 2) ?? "0", 16) / 255);
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.clearColor(r, g, b, background ? 1 : 0);
    gl.clear(gl.COLOR_BUFFER_BIT);
    for (const frame of frames) this.#drawFrame(frame, camera);
    if (background) {
      // Blending leaves any alpha, which a game's window ignores but a page would not.
      gl.colorMask(false, false, false, true);
      gl.clear(gl.COLOR_BUFFER_BIT);
      gl.colorMask(true, true, true, true);
    }
    for (const [id, { handle, used }] of this.#textures) {
      if (performance.now() - used < IDLE_TEXTURE_MS) continue;
      gl.deleteTexture(handle);
      this.#textures.delete(id);
    }
  }

  /**
   * Moves the frame from the camera that it was made for to the present one, so that panning never waits for the server.
   * @param {Frame} frame
   * @param {Camera} to
   */
  #drawFrame({ camera: from, vertices, batches }, to) {
    const { gl } = this;
    const scale = to.zoom / from.zoom;
    const x = (from.x - to.x) * to.zoom - (from.width / 2) * scale;
    const y = (from.y - to.y) * to.zoom - (from.height / 2) * scale;
    gl.uniform4f(this.#toClip, (2 * scale) / to.width, (-2 * scale) / to.height, (2 * x) / to.width, (-2 * y) / to.height);
    gl.bufferData(gl.ARRAY_BUFFER, vertices, gl.STREAM_DRAW);
    this.#index(vertices.length / VERTEX_BYTES / 4);
    for (const batch of batches) this.#drawBatch(batch);
  }

  /** @param {Batch} batch */
  #drawBatch({ texture = WHITE, src, dst, nearest, start, end }) {
    const { gl } = this;
    this.#bind(texture);
    for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER]) gl.texParameteri(gl.TEXTURE_2D, filter, nearest ? gl.NEAREST : gl.LINEAR);
    gl.blendFunc(src, dst);
    gl.drawElements(gl.TRIANGLES, ((end - start) / 4) * 6, gl.UNSIGNED_INT, (start / 4) * 6 * Uint32Array.BYTES_PER_ELEMENT);
  }

  /** @param {Texture} texture */
  #bind({ id, width, height, texels }) {
    const { gl } = this;
    const known = this.#textures.get(id);
    const handle = known?.handle ?? gl.createTexture();
    this.#textures.set(id, { handle, used: performance.now() });
    gl.bindTexture(gl.TEXTURE_2D, handle);
    if (known) return;
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, texels);
    for (const axis of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) gl.texParameteri(gl.TEXTURE_2D, axis, gl.CLAMP_TO_EDGE);
  }

  /** @param {number} quads */
  #index(quads) {
    if (quads <= this.#indexedQuads) return;
    this.#indexedQuads = 2 * quads;
    const corners = [0, 1, 2, 3, 2, 1];
    const indices = new Uint32Array(6 * this.#indexedQuads).map((_, i) => 4 * Math.floor(i / 6) + corners[i % 6]);
    this.gl.bufferData(this.gl.ELEMENT_ARRAY_BUFFER, indices, this.gl.STATIC_DRAW);
  }
}

/** @param {WebGL2RenderingContext} gl */
function link(gl) {
  const program = gl.createProgram();
  for (const [type, source] of /** @type {const} */ ([[gl.VERTEX_SHADER, VERTEX_SHADER], [gl.FRAGMENT_SHADER, FRAGMENT_SHADER]])) {
    const shader = /** @type {WebGLShader} */ (gl.createShader(type));
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  return program;
}
