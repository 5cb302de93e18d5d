import { useMemory } from "../core/document.js";
import { clamp } from "../ui/numbers.js";

/** @import { Doc } from "../core/document.js" */
/** @import { Camera } from "./frames.js" */

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{x: number, y: number, w: number, h: number}} Rect */

const MIN_ZOOM = 1 / 4096;
const MAX_ZOOM = 64;
const FIT_MARGIN = 32;

/**
 * Returns a camera for a Stage, which gives it its size.
 * @param {Doc} doc
 * @param {string} key tells apart the stages of one document
 */
export function useCamera(doc, key) {
  return useMemory(doc, `camera ${key}`, /** @type {Camera} */ ({ x: 0, y: 0, zoom: 1, width: 0, height: 0 }));
}

/**
 * @param {Camera} camera
 * @param {Point} point in the world
 * @returns {Point} in the stage's pixels
 */
export function toScreen(camera, { x, y }) {
  return { x: (x - camera.x) * camera.zoom + camera.width / 2, y: (y - camera.y) * camera.zoom + camera.height / 2 };
}

/**
 * @param {Camera} camera
 * @param {Point} point in the stage's pixels
 * @returns {Point} in the world
 */
export function toWorld(camera, { x, y }) {
  return { x: (x - camera.width / 2) / camera.zoom + camera.x, y: (y - camera.height / 2) / camera.zoom + camera.y };
}

/**
 * @param {Camera} camera
 * @param {number} factor
 * @param {Point} [still] the world point that stays where it is
 * @returns {Camera}
 */
export function zoomed(camera, factor, still = camera) {
  const zoom = clamp(camera.zoom * factor, MIN_ZOOM, MAX_ZOOM);
  const ratio = camera.zoom / zoom;
  return { ...camera, zoom, x: still.x + (camera.x - still.x) * ratio, y: still.y + (camera.y - still.y) * ratio };
}

/**
 * @param {Camera} camera
 * @param {Rect} bounds
 * @param {number} maxZoom
 * @returns {Camera}
 */
export function fitted(camera, { x, y, w, h }, maxZoom) {
  const zoom = Math.min((camera.width - 2 * FIT_MARGIN) / Math.max(w, 1), (camera.height - 2 * FIT_MARGIN) / Math.max(h, 1));
  return { ...camera, x: x + w / 2, y: y + h / 2, zoom: clamp(zoom > 1 ? Math.floor(zoom) : zoom, MIN_ZOOM, maxZoom) };
}
