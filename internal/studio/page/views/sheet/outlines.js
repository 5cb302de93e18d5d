// Where a sheet's frames lie, as SVG.

import { h } from "../../lib/preact/preact.js";
import { useMemo } from "../../lib/preact/hooks.js";
import { toScreen } from "../../stage/camera.js";

/** @import { ComponentChildren } from "../../lib/preact/preact.js" */
/** @import { Point, Rect } from "../../stage/camera.js" */
/** @import { Camera } from "../../stage/frames.js" */

/**
 * @typedef {object} SheetFrame Boxes are x, y, width and height.
 * @property {string} name
 * @property {string[]} [aliases]
 * @property {number} page
 * @property {number[]} box on the page
 * @property {number[]} source the size before trimming
 * @property {number[]} trim in the source
 * @property {number[]} [stretch] a nine-patch's middle, in the source
 * @property {number} turns clockwise quarter turns
 * @property {number[]} offset as cocos has it
 * @property {number[]} [anchor] fractions of the source, y down
 * @property {number[]} [mesh] its triangles' corners on the page
 * @property {number} line
 */

/** @typedef {{file: string, width: number, height: number, type: string, memory: number, premultiplied: boolean, occupancy: number}} SheetPage */
/** @typedef {{name: string, format: string, pages: SheetPage[], frames: SheetFrame[]}} Layout */

/** @param {number[]} box */
export function boxPath([x, y, w, h]) {
  return `M${x} ${y}h${w}v${h}h${-w}z`;
}

/**
 * Returns where on its page a point of a frame's source lies.
 * @param {SheetFrame} frame
 * @param {number} x
 * @param {number} y
 */
function onPage({ box, trim: [left, top, w, h], turns }, x, y) {
  const [u, v] = [x - left, y - top];
  const [dx, dy] = [[u, v], [h - v, u], [w - u, h - v], [v, w - u]][turns];
  return [box[0] + dx, box[1] + dy];
}

/** @param {SheetFrame} frame */
function sourcePath(frame) {
  const [[x0, y0], [x1, y1]] = [onPage(frame, 0, 0), onPage(frame, frame.source[0], frame.source[1])];
  return boxPath([x0, y0, x1 - x0, y1 - y0]);
}

/**
 * A line of no length, which round caps make a dot.
 * @param {SheetFrame} frame
 */
function anchorPath(frame) {
  const [x, y] = frame.anchor ?? [0.5, 0.5];
  return `M${onPage(frame, x * frame.source[0], y * frame.source[1]).join(" ")}h0.001`;
}

/** @param {SheetFrame} frame */
function framePath({ box, mesh }) {
  return mesh ? mesh.map((n, i) => (i % 6 === 0 ? `M${n}` : i % 6 === 5 ? ` ${n}z` : ` ${n}`)).join("") : boxPath(box);
}

/**
 * Returns the smallest frame under a point, since the boxes of polygons overlap.
 * @param {SheetFrame[]} frames
 * @param {Point} [at]
 */
export function frameAt(frames, at) {
  const under = at ? frames.filter(({ box: [x, y, w, h] }) => at.x >= x && at.y >= y && at.x < x + w && at.y < y + h) : [];
  return under.sort((a, b) => a.box[2] * a.box[3] - b.box[2] * b.box[3]).at(0);
}

/**
 * Returns a page's rectangle, or that of its frames if it has no size.
 * @param {SheetPage | undefined} page
 * @param {SheetFrame[]} frames
 * @returns {Rect}
 */
export function boundsOf(page, frames) {
  const reach = (/** @type {number} */ axis) => frames.reduce((most, { box }) => Math.max(most, box[axis] + box[axis + 2]), 1);
  return { x: 0, y: 0, w: page?.width || reach(0), h: page?.height || reach(1) };
}

/**
 * SVG in the world's pixels, whose lines keep their width. `bounds` gets an edge.
 * @param {{camera: Camera, bounds: Rect, children?: ComponentChildren}} props
 */
export function InWorld({ camera, bounds, children }) {
  const origin = toScreen(camera, { x: 0, y: 0 });
  return h(
    "g",
    { class: "world-pixels", transform: `translate(${origin.x} ${origin.y}) scale(${camera.zoom})` },
    h("path", { class: "picture-edge", d: boxPath([bounds.x, bounds.y, bounds.w, bounds.h]) }),
    children,
  );
}

/**
 * Each layer is one path, so that ten thousand frames pan as lightly as ten.
 * @param {{frames: SheetFrame[], kind: string, outline?: boolean, trim?: boolean, anchor?: boolean}} props
 */
export function Outlines({ frames, kind, outline, trim, anchor }) {
  return useMemo(() => {
    const layer = (/** @type {string} */ name, /** @type {(frame: SheetFrame) => string} */ path) => h("path", { class: name, d: frames.map(path).join("") });
    return h(
      "g",
      { class: `outlines ${kind}` },
      trim && layer("outline-source", sourcePath),
      outline && layer("outline-frame", framePath),
      anchor && [layer("outline-anchor-ring", anchorPath), layer("outline-anchor", anchorPath)],
    );
  }, [frames, kind, outline, trim, anchor]);
}

/**
 * Dims all of a page but some frames.
 * @param {{bounds: Rect, except: SheetFrame[]}} props
 */
export function Veil({ bounds: { x, y, w, h: height }, except }) {
  // Two holes in one place would fill each other.
  const holes = useMemo(() => [...new Set(except.map(framePath))].join(""), [except]);
  return h("path", { class: "sheet-veil", d: boxPath([x, y, w, height]) + holes });
}
