// Draw lists from the server, and the textures that they use.

import { useAnswer } from "../core/document.js";

/** @import { Doc } from "../core/document.js" */

/** @typedef {{x: number, y: number, zoom: number, width: number, height: number}} Camera `x`, `y` is the world point in the middle. */
/** @typedef {{id: number, width: number, height: number, texels: Uint8Array}} Texture */
/** @typedef {{texture?: Texture, src: number, dst: number, nearest: boolean, start: number, end: number}} Batch */
/** @typedef {{camera: Camera, vertices: Uint8Array, batches: Batch[], info: any}} Frame Its vertices are as `camera` saw them. */

export const VERTEX_BYTES = 20;
const MAX_HELD_BYTES = 256 << 20;

/** The last used comes last. @type {Map<number, Texture>} */
const held = new Map();

/**
 * Calls an action that answers with frames.
 * @param {Doc} doc
 * @param {string} action
 * @param {Camera} camera
 * @param {object} [args]
 * @returns {Promise<Frame[]>}
 */
export async function fetchFrames(doc, action, camera, args) {
  const textures = new Map(held);
  /** @type {ArrayBuffer} */
  const data = await doc.ask(action, { ...args, camera, have: [...textures.keys()] });
  const indexEnd = data.byteLength - 4;
  const indexStart = indexEnd - new DataView(data).getUint32(indexEnd, true);
  const index = JSON.parse(new TextDecoder().decode(data.slice(indexStart, indexEnd)));
  for (const { id, width, height, offset } of index.textures ?? []) {
    textures.set(id, { id, width, height, texels: new Uint8Array(data.slice(offset, offset + 4 * width * height)) });
  }
  /** @type {Frame[]} */
  const frames = [];
  for (const { offset, vertices, batches, info } of index.frames ?? []) {
    const batchOf = (/** @type {number[]} */ [id, src, dst, filter, start, end]) => ({ texture: textures.get(id), src, dst, nearest: filter === 1, start, end });
    frames.push({ camera, info, vertices: new Uint8Array(data, offset, vertices * VERTEX_BYTES), batches: batches.map(batchOf) });
  }
  hold(new Set(frames.flatMap((frame) => frame.batches.flatMap((batch) => batch.texture ?? []))));
  return frames;
}

/** @param {Set<Texture>} used */
function hold(used) {
  for (const texture of used) {
    held.delete(texture.id);
    held.set(texture.id, texture);
  }
  let bytes = [...held.values()].reduce((sum, texture) => sum + texture.texels.length, 0);
  for (const texture of held.values()) {
    if (used.has(texture) || (bytes <= MAX_HELD_BYTES && held.size <= 512)) break;
    held.delete(texture.id);
    bytes -= texture.texels.length;
  }
}

/**
 * Returns an action's frames, and asks again when the camera, the arguments or the document change.
 * @param {Doc} doc
 * @param {string} action
 * @param {Camera} camera
 * @param {object} [args]
 */
export function useFrames(doc, action, camera, args = {}) {
  const ask = async () => (camera.width ? fetchFrames(doc, action, camera, args) : []);
  const { data, problems } = useAnswer(doc, ask, [action, JSON.stringify([camera, args])]);
  return { frames: data ?? [], problems };
}
